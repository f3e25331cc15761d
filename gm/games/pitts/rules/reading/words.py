"""The words of The Pitts, as data. A spell brings its own, and the rules name allies and gear."""

from enum import StrEnum, auto

from gm.engine.sentences.lexicon import Table
from gm.engine.sentences.terms import Role
from gm.games.pitts.rules.landmarks import HOME, NEXT_PIT, PREVIOUS_PIT, TREASURE


class Slot(StrEnum):
    """The roles that this game adds to those of English."""

    VERB = auto()
    SPELL = auto()
    WAY = auto()
    SIDEWAYS = auto()
    HEX = auto()
    LABEL = auto()
    LORD = auto()
    """Any player's Lord, by name."""
    KIND = auto()
    ALLY = auto()
    THING = auto()
    """One word of an object's name."""
    LOOT = auto()
    """An object that is not named: "the treasure"."""
    ENEMY = auto()
    """An enemy that is not named: "the monster"."""
    GROUP = auto()
    PORTAL = auto()
    GROUND = auto()
    """A part of the pit that is no hex: "the corridor"."""
    HERE = auto()
    THERE = auto()
    STEPS = auto()
    POINTS = auto()
    REST = auto()
    """The points that are left."""
    VAGUE = auto()
    """It makes an order mean something that no order says: "a bit", "behind", "one of"."""
    ON_THE_WAY = auto()
    CHANGE = auto()
    YOURS = auto()
    HEALTH = auto()
    PLACE = auto()
    """A landmark that is no object: "home", "the next pit"."""
    ONWARD = auto()
    """ "Carry on", until its place shows whether it is an order."""
    WHEN = auto()
    UNTIL = auto()
    """These two are each a whole condition that the game can test."""


HEADS = (Slot.VERB, Slot.SPELL)
CONCRETE = (Slot.WAY, Slot.HEX, Slot.LABEL, Slot.ALLY, Slot.KIND, Slot.THING, Slot.LORD)
COUNTS = (Role.NUMBER, Role.TIMES)

VERBS = {
    "move": """move, go, walk, step, run, head, advance, proceed, travel, march, dash, rush, sprint,
        hurry, stroll, wander, trot, jog, trek, shuffle, scoot, hop, shift, relocate, retreat, flee,
        withdraw, escape, fall back, back {off|up|away}, pull back, return, push, press on, bolt,
        leg it, journey, venture, stride, trudge, plod, amble, race, scurry, nip, pop, zoom, come,
        make {for|my way|his way|its way|a run for|a beeline for}, set {off|out}, cross, mv, goto,
        movement, route, path, move over to, move on to, get {to|over to|back to}, approach,
        close in on, make {toward|towards}, carry, displace, close {to|on}, manoeuvre, maneuver,
        reposition, redeploy, mosey, saunter, make tracks, roll, slide, edge over, climb,
        continue to, soar, glide, flap, swoop, stomp, stalk, lumber, limp, crawl, toddle, pootle,
        leap, bound, barge, remove myself, kite, hike, stumble, stagger, scamper, scuttle, scramble,
        hustle, hasten, speed, zip, dart, drift, roam, tramp, traipse, plough on, forge,
        carry on to, backtrack, double back, sidestep, sidle, lope, gallop, swagger, strut, waddle,
        bimble, schlep, hoof it, peg it, book it, bail, hightail it, scarper, skedaddle,
        make a {dash|break} for {it|}, run for it, betake myself, take myself, slip {away|off|over},
        bear, veer, retrace my steps, end up {on|at|in|}, wend my way, work my way, inch, dip,
        nip over, make haste, beat a retreat, pull out, move {along|up|down} to, yeet myself,
        trundle, shamble, slither, mooch, potter, tootle, skip {over|along}, reach, arrive at,
        slink, give ground, descend, ascend, hobble, totter, nick off,
        duck {over|across|back|off}, close in, {wade|close|steam|pile} in, step up,
        close the {gap|distance}, trip, withdrawal,
        {catch|meet|link|team|join} up with, rejoin, get back, leave {by|through|via},
        shoot {through|off|over} to""",
    "explore": """explore, scout, go {exploring|scouting}, map {out|}, chart, uncover,
        {have|go for} {a|an} {wander|explore|roam}, {wander|roam} {around|about|round|off},
        do some {more|} {exploring|scouting}, exploration,
        {head|go|venture|push|walk|strike out} {into|toward|towards} the unknown, discover,
        reveal""",
    "find": "find, locate, seek out, track down, go find",
    "send": "send, dispatch, bring, position, station, post, deploy, pull, recall, drag, steer",
    "face": """face, turn, rotate, pivot, spin, swivel, point, orient, direction change,
        change {my|} {face|facing|direction},
        turn {to|and} face, look {to|toward|towards}, turn {around|round|about} and face,
        turn {around|round} to face, {end|finish} {up|} facing,
        turn {my|his|her} {gaze|eyes|head|attention}, gaze""",
    "swing": "swing, take a swing",
    "attack": """attack, hit, strike, kill, fight, slay, smite, smack, whack, bash, smash, stab,
        slash, hack, chop, thump, punch, clobber, wallop, batter, pummel, beat, murder, destroy,
        engage, assault, charge, hunt, chase, pursue, bonk, maul, slice, club, skewer, crush, slap,
        finish, finish off, go {for|after|at}, get after, have a go at, {lay|tear|pile|wade} into,
        take on,
        {take|cut|hunt} down, deal with, gang up on, focus on, target, atk, att, wail on, melee,
        sic, focus, nuke, wreck, rekt, deck, belt, biff, bop, thwack, thrash, trounce, lamp, skelp,
        gut, impale, cleave, hew, rend, savage, bludgeon, pound, hammer, poke, jab, spear him, kick,
        bite, claw, gank, rush at, run at, lunge at, {fall|set} upon, {do|deal} damage to,
        eliminate, terminate, annihilate, obliterate, vanquish, defeat, murk, merk, pwn, dps,
        let {him|it|her} have it, give {him|it|her} {hell|what for}, lash out, retaliate,
        counterattack, tackle, confront, intercept, have a {crack|bash|pop|swipe} at,
        take a {crack|swipe|pop} at, blow, let fly at, go {straight|right} {after|for|at}, handle,
        get stuck {in|into|in to}, harass, harry, whup, wail into, see {to|off}, sort out,
        go to town on, beat up, rough up, lay waste to, mob, swat, clout, sock, stomp on, butcher,
        slaughter, massacre, execute him, strike down, cut, carve up, duff up, take care of, mop up,
        polish off, go to work on, whale on, pick on, take the fight to, move against,
        press the attack on, rip into, set about, lunge, swipe at, gore, pile {on|onto|on to},
        turn on, {chase|run} down, dogpile, {fight|hit|strike} back""",
    "guard": """guard, {stand|keep|mount} {guard|watch},
        {go|stay|be|sit|sit tight|remain|stand|wait|put me|put myself} {on|in} guard, watch, escort,
        cover""",
    "defend": """defend, brace, hold the line, {take|adopt} {a|up a} defensive {stance|position},
        def""",
    "protect": "protect",
    "pick": """pick, pickup, grab, collect, loot, fetch, snatch, seize, lift, retrieve, nab, snag,
        scoop, gather, pocket, claim, yoink, swipe, nick, recover, acquire,
        help {myself|himself} to, catch, pluck, bag, pinch, steal, pilfer, purloin, obtain, secure,
        pick {uo|ip|upp|yp|op|ul}, {pik|pck|pic|pock|puck} up""",
    "take": "take, get, go {and|} get",
    "drop": """drop, discard, ditch, dump, put down, set down, throw away, get rid of, let go of,
        let fall, relinquish, jettison, lay down""",
    "give": """give, hand, transfer, toss""",
    "hide": """hide, conceal, take cover, {lie|lay} low, {go|enter|get|slip} {in|into} hiding,
        {stay|remain|keep} hidden, {get|keep|stay|duck} out of sight, lurk, hunker down, hunker,
        crouch, duck down, go to ground, go stealth, stealth, keep a low profile, stay low,
        keep {my|his|her} head down, melt into the shadows, find {somewhere|a place|a spot} to hide,
        find cover""",
    "sneak": "sneak, hidden {move|movement}, creep, tiptoe, skulk",
    "search": """search, look {around|round|about|all round|all around}, scan, investigate,
        rummage, {have|take} a {quick|good|little|proper|careful|} {look|peek|nose|poke}
        {around|round|about|}, {scout|poke|nose|check|snoop} {around|round|about}, survey, inspect,
        examine, look for, check for, check the {area|room|surroundings}, srch, seek, sweep, comb,
        recce, reconnoitre, reconnoiter, recon, peer {around|about|round}, cast about,
        have a {gander|butchers|shufti|mooch|rummage}, hunt {around|about|for}, dig around,
        check""",
    "cast": """cast, use, throw, put, place, lay, launch, hurl, shoot, blast, zap, unleash, lob,
        chuck, fling, apply, activate, create, release, sling, grow, plant, set, spell, magic,
        call down, bring down, rain down, weave, loose, pop a, slap down, stick, block {off|},
        seal {off|}, wall off, screen, fill, mutter, chant, intone, utter, incant, whisper,
        call upon, rain, channel""",
    "conjure": """conjure, summon, invoke, call {up|forth|in|}, spawn, raise, evoke, bring forth,
        whip up, rustle up, {knock|cook|magic|dial} up, recruit, enlist, muster, bring {in|out},
        bring on {a|an|another},
        call for, gimme, {give|get|make} me {a|an|another}, make for me, whistle up,
        summon {me|myself|us}, conj, invocation of, conjuration of""",
    "wait": """wait, pass, rest, idle, pause, do nothing, bide my time, skip {my|this} turn,
        sit this {one|turn} out, take no action""",
    "stay": """stay, remain, stand, sit, {stay|stand|sit|keep|hold|remain} {put|still},
        hold {my|your|its|his|} {position|ground}, stand {my|its|his} ground,
        {rest|wait} where i am, rest here, hang {back|about|around|tight}, hold,
        hold {fast|steady|firm|here}, {stand|sit} {fast|firm|tight|pat}, stop here, linger""",
    "enter": """enter, {go|step|jump|pass|walk|head|hop|dive|pop|move} {through|thru}, jump,
        {plunge|leap|slip|nip|duck|vanish|disappear} {through|thru},
        {jump|hop|dive} in""",
    "dismiss": """dismiss, banish, unsummon, send away, disband, kill off, retire,
        release from service""",
    "follow": """follow, accompany, {come|stay|stick|keep up|go} with, tag along {with|},
        come along, {stay|stick|keep} {close|close to|near|next to|by|beside}, trail""",
}
"""The first word of each phrase also stands for its forms in -s, -ing and -ed."""

IRREGULAR = {
    **{"go": "went", "run": "ran", "take": "took", "give": "gave", "flee": "fled", "fly": "flew"},
    **{"hide": "hid", "swing": "swung", "strike": "struck", "slay": "slew", "throw": "threw"},
    **{"creep": "crept", "stride": "strode", "send": "sent", "smite": "smote", "fight": "fought"},
    **{"hurry": "hurried", "leap": "leapt", "sneak": "snuck", "stand": "stood"},
}
"""The past of the verbs that have none in -ed."""

BARE_VERBS = frozenset(
    """attack swing guard defend hide search wait pass enter follow pick pickup stay remain
    look have take do lie lay scan scout poke nose skip bide
    mount tag stick conceal recce recon rummage hunker stealth investigate
    srch def atk brace adopt be explore exploration continue
    """.split()  # noqa: SIM905
)
"""The first words of the verbs that can be an order with nothing after them."""

EVERYDAY = (
    "gate",
    "base",
    "mail",
    "staff",
    "the exit",
    "home",
    "next level",
    "guys",
    "boys",
    "all",
)
"""The game's nouns that talk has as often as orders do."""

BESIDE = ("next to", "beside", "close to", "near to", "near")
INSTEAD_OF = ("instead of", "rather than", "in place of", "in lieu of")

STANDARD_VERBS = (
    *("move", "face", "swing", "attack", "guard", "defend", "pick", "drop", "give", "take"),
    *("hide", "search", "cast", "conjure", "wait", "enter", "dismiss", "follow"),
    *("explore", "continue"),
)
MENDED = (
    *STANDARD_VERBS,
    "summon",
    "pickup",
    "portal",
    "myself",
    "twice",
    "times",
    "hexes",
    "because",
    "previous",
    *("nearest", "treasure", "until", "everyone", "everybody", "west", "east"),
)
"""With the spells, kinds, directions and gear, the words that are looked for behind a slip."""

_MISTYPED = {"east": "easy|eats|ease|eat|est", "west": "wet|wets|vest|went|wes"}
_NTHS = "first second third fourth fifth sixth seventh eighth"
_WARDS = "{|ward|wards|erly}"
_IT_IS = "{it is|it would be|it will be|it seems|it looks|seems|it might be|it is probably}"
_I_AM = "{i am|i feel|feeling|i would be}"
_WISE = "{prudent|sensible|wise|wisest|best|safest|safer|smart|right|better|a good idea|good|fun}"
_RASH = (
    "{madness|daft|suicide|risky|too risky|foolish|unwise|silly|stupid|mad|crazy|dangerous|"
    "too dangerous|a mistake|a waste|too soon|too early|too late|a fool|loath|too weak}"
)
_POINTS = "{points|point|ap|aps|actions|action points|moves|turn}"
WORDS: Table = {
    (Slot.WAY, "N"): f"n, north{_WARDS}, nth, nord, norte, \u2191, \u2b06",
    (Slot.WAY, "S"): f"s, south{_WARDS}, sth, sooth, \u2193, \u2b07",
    **{
        (Slot.WAY, short.upper()): f"""{short}, {short[0]} {{.|/|}} {short[1]},
            {pole}{{| | - }}{side}{_WARDS}, {pole} {short[1]}, {arrow},
            {pole} {{{_MISTYPED[side]}}}"""
        for short, pole, side, arrow in (
            ("ne", "north", "east", "\u2197"),
            ("nw", "north", "west", "\u2196"),
            ("se", "south", "east", "\u2198"),
            ("sw", "south", "west", "\u2199"),
        )
    },
    (Slot.SIDEWAYS, "E"): f"e, east{_WARDS}",
    (Slot.SIDEWAYS, "W"): f"w, west{_WARDS}",
    (Role.SPEAKER, "lord"): """lord, demon lord, character, hero, wizard, my {guy|man|dude|demon},
        {demon|dark|} {queen|king|lady|prince|princess}, mistress, master, dark lord, overlord,
        lordship, warlock,
        {his|her|} {dread|dark|infernal|royal|} {majesty|highness|excellency|eminence}""",
    (Slot.LOOT, ""): """{his|its|their} {stuff|things|loot|gear}, object, item,
        items, the loot, thing, things, stuff, goodies, gear, anything, something, shiny,
        whatever {he|it} {drops|dropped|leaves|was carrying},
        whatever is {there|here|lying there|on the floor}, whatever {this|that} is,
        what is {there|here}""",
    (Slot.LOOT, TREASURE): "treasure, treasures",
    (Slot.HEALTH, ""): "{hp|hps|hit points|hit point|hitpoints|health} {left|}",
    (Role.NUMBER, "6"): "half a dozen, a half dozen",
    (Role.NUMBER, "12"): "a dozen",
    (Role.TIMES, "2"): "double",
    (Role.TIMES, "3"): "triple, treble",
    (Role.NUMBER, "2"): "a couple {more|}",
    (Slot.ENEMY, ""): """enemy, enemies, foe, opponent, monster, creature, beast, baddie, bad guy,
        bastard, bugger, brute, nearest, closest, {the most|more} {near|close},
        the one {to|on|at|in},
        {whoever|whatever|whichever enemy|whichever one|the one that|the one who} is
        {nearest|closest},
        {nearest|closest} {one|thing|target}""",
    (Slot.GROUP, ""): """all, all of {you|them|my|the}, both of {you|them|my|the}, everyone,
        everybody, every one, allies, minions, troops, army, lads, boys, guys, followers,
        you {two|both}, every {ally|minion}, {all|the rest} of {my|the} {allies|minions},
        the {gang|team|crew|horde|whole gang|lot of you|lot of them}, you {all|lot|guys}, creatures,
        servants, forces, pets, helpers, units, every1, evry1, each of {you|them|my},
        {whole|entire} {army|team|force|horde|party}, whole lot of {my|them|you},
        {whole|entire|} {squad|posse|troop|warband|retinue|entourage},
        {whole|entire} {gang|crew|lot|mob|bunch|pack|band}, {the|my} mob""",
    (Slot.PORTAL, ""): "portal, portals, gate, gateway, way out, the exit, an exit",
    (Slot.PLACE, HOME): """home, homeward, homewards, {my|our} {own|home|starting|} {pit|base},
        home {pit|base|hex}, base, {my|the} {start|starting} {hex|point|position},
        where i started, {my|our|his} {own|starting|} pentagram""",
    (Slot.PLACE, NEXT_PIT): """{next|following|nxt|nex|net|nest|neext|nect|nezt} {pit|level},
        the next {put|pot},
        the to portal, the following {pit|level}, onward portal""",
    **{(Slot.PLACE, f"pit {n}"): f"{nth} pit" for n, nth in enumerate(_NTHS.split(), 1)},
    (Slot.PLACE, PREVIOUS_PIT): """back {a|one} pit,
        {previous|last|prior|prev|preceding|earlier} {pit|level}, the from portal,
        {pit|level} {i|we} {came|just came} from, {pit|level} before""",
    (Slot.ONWARD, ""): """continue, continues, continuing, {carry|carries|carrying} on, resume,
        {keep|keeps} {going|on going|at it|on keeping on}, as before, as you were, cont,
        more of the same, stay the course, stick {to|with} the {same|} plan,
        {pick up|from|} where {i|we|he|it} left off {last turn|last time|}, continuation,
        {with|finish|finish off} {what|whatever} {i|he|it} {was doing|started|began},
        {keep|keeps} doing what {i|he|it} {was|am|is} doing, doing what {i|he|it} {was|is} doing,
        {with|finish|finish off|complete} {my|the} {unfinished|leftover|outstanding}
        {orders|business|move|plan}, with {the|my} {same|current|existing|} {plan|journey|route},
        {with|finish|finish off|complete} last {turn|time|week} 's
        {orders|plan|move|route|walk|journey|trip|march},
        keep {on|goin|on as i was|it up|it going}, press on, push on, crack on,
        proceed as {before|planned}, let it ride,        {same|no change of} plan,
        resume my {journey|route|walk|march|move},
        with {the|my} {previous|last|earlier|old} {orders|plan},
        {finish|complete} {the|my} {move|orders|route|journey|walk} from last {turn|time},
        {the|} same as {last turn|last time|last week|before|b4|b 4} {just|}
        {carry on|continue|keep going|keep on going},
        {carry on|continue|keep going|keep on going} {the|} {same|} {as|like} {b4|b 4},
        business as usual, {continue|carry on|keep going} {the|} {same|} {as|like|from} {last
        turn|last time|before|i was|i am}, {continue|carry on} on my way,
        pick up from where i {stopped|was|got to}""",
    (Role.IF, Slot.WHEN): """if, when, whenever, as soon as, the {moment|minute|instant}, iff,
        in the event {that|}, only if, if ever, if and when, any time""",
    (Role.IF, ""): "if so, if that happens",
    (
        Role.COURTESY,
        "aside",
    ): """for a change, and all that, if {it is|i am|} not too late, wait a {sec|second|mo},
        {nothing|things} {ever|never} {change|changes}""",
    (Role.IF, Slot.UNTIL): """until, till, til, untill, until such time as, up until,
        {stop|stopping|halt|halting|quit} {only|} {if|when|once|as soon as},
        {do not|never} stop {until|till|til}, without stopping {until|till},
        {repeat|repeating|keep it up|and so on|so long} {until|till|til}""",
    (Slot.UNTIL, "dead||"): """to {the|} death, into the ground,
        {for|} as {long|many times|often} as it takes {to kill it|to kill him|},
        {while|as long as|for as long as} {it|he} {is alive|is still alive|lives|is standing}""",
    (Slot.UNTIL, "healed||"): "{back|up|back up|} to full {health|hp|hit points|strength|}",
    (Role.OR, "else"): "{and|but|} {if not|otherwise|failing that}, or else, else",
    (Slot.GROUND, ""): """corridor, passage, tunnel, wall, corner, bridge, chasm, rock, rocks, edge,
        door, exit, gap, pentagram, middle, centre, top, bottom, end, pit, shadows, darkness,
        unknown, unexplored {bit|bits|area|areas|part|parts|territory|}, map, dungeon, cave, caves,
        level, maze""",
    (Slot.HERE, ""): """here, this {hex|spot|square|space|place|position}, in place, on the spot,
        where {i am|i stand|he is|it is|you are|they are}, current {hex|position|spot|location},
        area, room, surroundings, vicinity, around me, all {round|around}, the place, nearby""",
    (Slot.THERE, ""): "there, that {hex|spot|square|space|place|position}, the spot, same hex",
    (Slot.STEPS, ""): """hex, hexes, hexs, hexagon, hexagons, space, spaces, square, squares, tile,
        tiles, cell, cells, case, cases, field, fields, pace, paces, spots, places, grids,
        houses, boxes, blocks""",
    (
        Slot.POINTS,
        "",
    ): "pt, pts, ap, aps, mp, action {point|points}, actions, power, strength, segments, segment",
    (Slot.REST, ""): f"""{{the rest of|all|all of|every}} {{my|the|}} {{remaining|}} {_POINTS},
        the rest, the remainder, remaining {_POINTS}, everything {{i have|i have got|i got|}},
        all i {{have|have got|got}}, full {{power|strength}}, max, maximum, whole turn,
        as {{many times|much|often}} as {{i can|possible}}, whatever is left, what is left""",
    (Slot.VAGUE, "amount"): """a {bit|little|lot|while|tad|way|ways}, few, several, lots, loads,
        a {good|long|fair|short|little} {way|ways|distance|stretch}, some {way|distance},
        one of, {some|most|half|two|three|four|any|either|a few|a couple} of {the|my|them|you},
        {do not|never} {stop|let up}, respectively,
        {both|} before and after, {together|along} with, alongside""",
    (Slot.VAGUE, ""): """somewhere, anywhere, wherever, someplace, far,
        as far as {i can|you can|possible}, all the way, whichever, whoever, any, behind, beside,
        near, near to, next to, adjacent, between, past, beyond, around, round, away from, in front,
        close to, closer, left, forward, forwards, backward, backwards, halfway, half, other,
        opposite, repeatedly, weakest, strongest, random, bunch, forever, over and over,
        again and again, farthest, furthest""",
    (Slot.ON_THE_WAY, ""): """{at|on|after|with|between|} {every|each} {step|hex},
        as {i|he|it} {go|goes|move|walk}, {along|on} the way, en route, the whole way""",
    (Slot.CHANGE, ""): "change, replace, swap, switch, substitute, amend, alter",
    # These are not in `ENGLISH`, where a word too many could set off what cannot be undone.
    (Role.COURTESY, ""): """pal, sir, ouch, oof, eek, oi, meh, welp, let us see, let me {see|think},
        {hi|hello|hey|thanks|thank you|cheers|sorry|late|morning|evening} again, cordially,
        thanks {a lot|so much|in advance}, aight, ight, okey, okie, righto, righty, alrighty, ooh,
        eh, huh, gah, blimey, crikey, gosh, golly, jeez, geez, dang, darn, drat, hooray, woohoo,
        aye, ach, och, hola, bonjour, hallo, ahoy, fam, wtf, smh, tia, thnx, thanx, thks, ttyl,
        {draw|heft|raise|brandish|ready|grip|unsheathe|clutch|wave|twirl|flourish|grasp|sharpen}{|s|ing}
        {my|his|her} {mighty|trusty|great|}
        {axe|sword|blade|staff|wand|weapon|hands|hand|arms|voice|fist},
        {raising|waving|readies|gripping|clutches} {my|his|her}
        {axe|sword|blade|staff|wand|weapon|hands|hand|arms}, rip, geronimo, tally ho, banzai,
        huzzah, oh boy, good grief, here we go, bring it on, no pressure, ciao for now, halt,
        stop there, much obliged, cheerio, toodles, wheee, whee, woot, mwahaha, muahaha, oh well,
        brb, gtg, g2g, afk, ez, kthx, kthxbye, tysm, tyvm, np, rofl, ikr, yeet, cya, see ya,
        three cheers, {we will|i will|let us|} wait and see, {we will|we shall} see, take it easy,
        here we go again, job done, sorted, do or die, now or never, all or nothing,
        one step at a time""",
    (Role.NOT, ""): f"""dinnae {{bother|}}, {{do not|not}} bother {{with|}}, in {{place|lieu}} of,
        {_IT_IS} {_RASH} to, {_I_AM} {_RASH} to, too {{risky|dangerous|weak|hurt|far}} to""",
    (Role.SPEAKER, "minded"): f"""{_IT_IS} {_WISE} to, it makes sense to,
        i {{think|deem|consider|judge|find}} it {_WISE} to, muggins {{here|}},
        {_I_AM} {{compelled|obliged|pleased|brave enough|inclined|forced|eager|itching}} to""",
    (Role.COURTESY, "sorry"): "sorry, apologies, sry, soz, my apologies",
    (Role.REQUEST, ""): """i {would|should} be {grateful|obliged|glad|much obliged|most grateful} if
        {you would|you could|you will}, i would appreciate it if you {would|could},
        it would be {great|good|nice} if you could, any chance {you could|i could|i can},
        {can|could} we {get|have|please}, may please, request {you|}, could i get, can i get, i
        {would|should} be {grateful|obliged|glad|much obliged|most obliged|most grateful} if,
        {might|may|could|can} i {trouble|ask|get} you to,
        would it be {ok|okay|alright|all right} {to|if}""",
    (Role.NEW_SHEET, ""): "{the|my} {whole|full|complete} {sheet|turn|orders} should {be|read}",
    (Role.LATER, "game"): "{can|will have to} wait {for now|a bit|a turn|}, future {plan|plans}",
    (Role.WITHDRAWAL, "that"): "{just|only} {kidding|joking}, jk",
    (Role.HEDGE, ""): "example, for example, e . g, am i",
    (
        Role.RECAP,
        "",
    ): """i repeat, again that is, that is to say, tl dr, tl ; dr, translation, in plain english,
        for the computer, in game terms, what i mean is, to put it another way, in a nutshell""",
    (Role.CORRECTION, "sure"): """ops, oups, nay, naw, better said, check that, amendment,
        read {it|that} as, tell a lie, {i|} beg your pardon, erratum,
        {that|it} is {not right|wrong|a mistake|mistake}, who am i kidding""",
    (Role.CORRECTION, ""): "you know what",
    (Role.COURTESY, "alarm"): """oh {no|dear|god|great}, yikes, ugh, argh, eek, ew, eww, yuck, wow,
        whoa, ouch, omg, blimey, crikey, uh oh, gulp, sigh, wtf""",
    (Role.AFTER, ""): "after i have, {but|} not before",
    (Role.FIRST, ""): "{start|begin} {off|} {by|with}",
    (Role.BUT, "but"): "but, however",
    (Role.BUT, ""): "{which|that} is why",
    (Role.SPEAKER, ""): """{think|guess|reckon|suppose|figure} {i|ill}, {it is|} time i""",
    (Slot.YOURS, ""): "your, yours, yourself, yourselves, us",
    (Role.ME, ""): "my {back|wounds|health|person}",
    (Role.PREPOSITION, "with"): "using",
    (Role.AND, ""): "abd, ans, snd, during {that|this|which}, while {that|this} happens",
    (Role.PREPOSITION, "at"): "across, under, underneath, beneath, on top of",
    (
        Role.FILLER,
        "bid",
    ): "tell, have, ask, order, command, instruct, bid, bids, tells, let, make, want, need",
    (Role.FILLER, ""): """direction, directions, in the direction of, number, #, no ., back, down,
        more, spend, spends, spending, action, his, their, evil, magical, way, side, hidden, lying,
        current, same, named, called, labelled, located, standing at, position at, together,
        location, coordinates, step by step, one by one, the {hell|crap|heck} out of, placed,
        positioned, aimed, targeted, centred, centered, directed, deployed, grid, ref, reference,
        coords, pumping, pump, pouring, putting in, into it, destination,
        {allocate|assign|devote|invest|dedicate|commit|pour|sink}{s|}, the other {way|side},
        {from|off|on} the {ground|floor}, {for|on|as} my {turn|move|go}, my {turn|go},
        {assume|adopt}{s|}, keeping on, all in, a beat, quick one, obv, nr, put me down for, rq, js,
        darling, bestie,
        {are|is} {each|both} to, for the avoidance of doubt,
        {help|assist} {me|} to, ever, gonnae, gon, finna, tryna, tl, dr,
        {what|all} i {will|would like to|want to|am going to|need to|can} do is, whatever happens,
        no matter what, either way, regardless, come what may, in any case, at all costs,
        {that|which|} {i am|i|he is} {stood|standing|stand|sat|sitting} {on|in},
        {under|at|beneath} my feet, underfoot, fixin to, fixing to, y'all, yall, by foot, on foot,
        ever loyal, {take|taken|taking} the {precaution|opportunity|chance|liberty|time} {of|to},
        have {a|another} go with, {the|my} {other|last|remaining} {point|points} {to|on|for},
        the following, next stop, against all comers, {support|help|assist}{s|} by, at all times,
        by the {shortest|quickest|fastest|most direct|safest} {route|way|path},
        in {his|its|the} face, from the {abyss|void|depths|ether|pit}, out of {thin air|nowhere},
        with {all my might|gusto|a vengeance}, let there be, going forward, from now on, to be,
        the needful, the usual, the obligatory, a needful,
        as {requested|agreed|promised|instructed|suggested|advised|required|appropriate},
        accordingly, at {your|the} earliest {convenience|}, for the time being,
        {opt|opting|settle|settling|plump|plumping|vote|voting} {for|on},
        {have|} {settled|decided|plumped|opted} {on|for}, my vote {goes to|is for|is},
        {all|what} i {want|need|ask|would like|fancy|intend|plan|will do|am going to do}
        {to do|} {this turn|now|} is,
        after {much|some|due|careful} {deliberation|thought|consideration|reflection}, high and low,
        {is|are} to be {carried out|made|done|conducted|performed}, it is {high|about},
        the time has come {to|for}, {open|opening|lead|leading|kick off|lead off|follow up|following
        up|round off|round it off|top it off|wrap up|close|conclude|finishing|ending|starting} with,
        {of|from|off} the {floor|ground}, be {so good as|good enough|kind enough} to,
        {when|once|as soon as} i {come out|emerge|land|am through|get through|come through},
        on the other side, {happy|glad|content|willing|prepared|keen} to,
        {aiming|planning|intending|wanting|needing} to, planning on, permission to,
        {i|} {recommend|suggest|propose}, i rather think, pronto, sharpish, emergency, tactical,
        strategic, cheeky, sneaky, {somewhere|someplace} {dark|safe|quiet|sensible}, appear,
        {instruct|direct} my lord to, the {words|incantation|runes} of, if {it|that} is {not too
        much trouble|no trouble|no bother|not a bother|all the same to you|convenient|ok with
        you|okay with you|permitted|legal|within the rules},
        if you {would not mind|have a moment|get a chance|would be so good|will allow it},
        if {nobody|no one} minds, if the rules allow {it|},
        what i am {thinking|planning|going to do} is, on {my|his|its|their} own, am off after,
        we have {decided|chosen|agreed} {to|}, for luck, to be sure, to make sure""",
    (Role.ALSO, ""): "aswell",
    (Role.PAST, ""): "seemed, looked like, felt, at the time",
    (Role.REASON, ""): "hoping",
    (Role.LATER, ""): "after {tea|dinner|lunch|supper|work|school}, to be continued",
    (
        Role.UNKNOWN,
        "",
    ): """{somebody|someone|anyone|anybody|something|nobody} else, explode, explodes, explorer,
        exploit, dearest, treasurer, untie, waste,
        wet, easy, eats, ease, eat, find out, at home, from home, {on|} {my|the|your} way home,
        carry over, move over, watch out, pass on, run out, come on, one handed,
        take it {from there|from here}, go from there, landed, banded, handler, handled,
        sanded, hanged, hundred, larger, male, main, maze, maid, mall, mare, horn, hone, planet,
        plane, sale, smell, speak, spar, spies, spiders, stall, swear, swore, tall, timer, ties,
        weather, wart, conquer, consume, convince, confuse, discuss, defender, massive,
        feather, clown, class, claps, facet, fate, porter, posters, toil, twine, wail, wane,
        writ""",
}
