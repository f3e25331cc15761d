"""The English of a fight, as data. The names of cards and fighters come from the game itself."""

from enum import StrEnum, auto

from gm.engine.sentences.lexicon import Lexicon, Table
from gm.engine.sentences.terms import Role
from gm.games.forbidden_pit.rules.orders import Habit, Sign, Throw, Word


class Slot(StrEnum):
    """The roles that a fight adds to those of English."""

    CARD = auto()
    CARDS = auto()
    """A card's name with an s: "jabs"."""
    KIND = auto()
    """A word in the names of cards: "kick", "trap". Its value is their codes."""
    FIGHTER = auto()
    VERB = auto()
    ORDER = auto()
    """A whole order. Its value is the standard spelling."""
    NEAR_ORDER = auto()
    """Words that suggest an order, and are also said by those who do not mean it."""
    MENU = auto()
    """ "Option", "number"."""
    ORDINAL = auto()
    """Its value is a number, "last" or "rest"."""
    HARM = auto()
    RISING = auto()
    HOLD = auto()
    """It takes back or puts off what came before: "just kidding", "let me think"."""
    REMARK = auto()
    """It makes talk of its clause: "low blow", "take it easy"."""


class Verb(StrEnum):
    PLAY = auto()
    """It fits any move: "use", "go with"."""
    ATTACK = auto()
    STRIKE = auto()
    """An attack or a counter: "hit", "punch"."""
    DEFEND = auto()
    COUNTER = auto()
    BLOCK = auto()
    DODGE = auto()
    TAKE = auto()
    SNEAK = auto()
    CALL = auto()
    ACCEPT = auto()
    DECLINE = auto()
    LOOK_UP = auto()


PRAISE, THEIRS = "praise", "theirs"
"""Values of a filler, which before a card show that it is the enemy's."""
SIDES = {"left": "left", "right": "right", "down": "down", "low": "down", "downward": "down"}
"""Which block: the word in its name, by the words that are said."""

OTHER_NAMES = {
    "sidestep": "{step|stepping|move|slip} {aside|to the side|sideways}, side step",
    "body shot": "body {blow|punch}",
    "roundhouse": "round kick, {roundhouse|round house} kick",
    "sleeper hold": "choke hold, chokehold",
    "flying kick": "fly kick",
    "fistful of sand": "handful of sand, pocket sand",
    "down block": "{low|downward|lower} block",
    "spinning backfist": "{spinning|} back fist",
}
"""What else people call a card, if the deck has one of that name."""
BODY_PARTS = frozenset(
    [
        "face",
        "jaw",
        "chin",
        "head",
        "nose",
        "teeth",
        "mouth",
        "eye",
        "eyes",
        "ear",
        "ears",
        "skull",
        "neck",
        "throat",
        "chest",
        "gut",
        "guts",
        "stomach",
        "belly",
        "ribs",
        "body",
        "side",
        "back",
        "kidneys",
        "liver",
        "groin",
        "leg",
        "legs",
        "knee",
        "knees",
        "shin",
        "shins",
        "ankle",
        "ankles",
        "foot",
        "feet",
        "arm",
        "arms",
        "wrist",
        "shoulder",
        "kisser",
        "chops",
        "ground",
        "floor",
        "mat",
        "sand",
        "guy",
        "man",
        "fool",
        "win",
    ]
)
"""Where a blow may land. After "to the", any other noun may show that it is no blow."""
PREFERRING = frozenset(["better", "best", "safer", "smarter", "wiser", "stronger", "prefer"])

_HIM = "{him|her|them|it|}"
_MINE = "{choice|pick|move|answer|throw|play|reply|selection|defence|defense|response|decision}"
_THE_GO = "{this|my|the|a} {turn|go|round}"
_DEFENCES = "{defence|defences|defense|defenses|defending|blocks|blocking}"
_FOR_ME = "{for me|automatically|on my behalf|from now on}"
_BEST = "{best|top|recommended|suggested|default}"
_OPTION = "{option|number|choice|answer}"
_ORDINALS = "first|1st second|2nd third|3rd fourth|4th fifth|5th sixth|6th seventh|7th eighth|8th"

FIGHT: Table = {
    # Everyday words that are a letter from a card's, and so must not be taken for slips.
    (Role.UNKNOWN, ""): """black, clock, blocker, bloke, blocked, luck, deck, dock, dusk, dick,
        rick, rack, rocky, lock, look, book, hood, hoop, hoot, honk, job, jam, jar, jaw, crass,
        crops, crisis, past, pats, pals, path, paws, pain, pale, pal, calm, paler, pager, pauper,
        piper, pepper, sweet, sleep, swear, sheep, snip, snag, soap, chip, chap, shop, crop, chat,
        knew, keen, kneel, need, sound, found, bound, rounds, around, ground, grown, grain, groan,
        slim, slap, slum, sam, spam, send, sandy, sad, said, sane, span, spit, spun, skin, stamp,
        stump, storm, size, site, sign, slide, sides, aside, low on, heal, hear, head, hearth,
        hart, hip hip, gets, guys, gut, nuts, just in, buts, bust, built, bush, click, cinch,
        chose, chore, threat, throne, threw, write, worst, wrest, wretch, french, rocket, pocket,
        tempt, simple, hummer, summer, supper, tony, toby, bony, bold, buddy, lump, dump, jumpy,
        kirk, kind, pinch, lunch, bunch, string, stroke, strife, county, country, decent, except,
        accent, recline, thumb, tower, vowel, auto, opinion, lumber, tank, task, tail, cell,
        cool""",
    (
        Role.FILLER,
        "",
    ): """combo, combination, card, cards, my {turn|go}, follow {up|it up|through|}, going,
        all out, followup, chain, chained, linked, link, together, in reply, in response, in return,
        {first|second|third|last|final|opening|every|each} round,
        {round|turn} {1|2|3|4|5|6|7|8|9|one|two|three}, for the win, ftw, this {time|time round},
        here, there, back, around, aside, way, out of the way, in the face, boost, boosted, bonus,
        opening, opener, finisher, classic, simple, plain, usual, all the way, baby, sir, then so,
        yea, yeh, yess, okey, okie, oki, righto, right then, alrighty, aight, welp, meh, eh, mm,
        pleas, plx, wud, wld, wil, defo, deffo, clearly, surely, naturally, easy, for now,
        guess,
        i have no choice but to, {nothing|no choice} but to,
        {am|are} {just|going|now}, let us see, {it|that} {will|shall} do, stacked, stack, under,
        {from|in} my hand, hand, ready, with {all my|full} {might|strength|force|power},
        with everything i have {got|}, with a {grin|smile|roar|vengeance|flourish}, to follow,
        for {1|2|3|4|5|6} {damage|pain}, from under {him|her}, with pleasure""",
    (Role.FILLER, PRAISE): """nice, good, great, lovely, cool, fine, lucky, sweet, neat, nasty,
        brutal, cheeky, sneaky, wicked, solid, bloody, damn, damned, stupid, pesky, wretched, poor,
        awesome, amazing, beautiful, excellent, brilliant, clever, cheap, dirty, what {a|an}, mean,
        some, such {a|an}, that, those, these""",
    (Role.FILLER, THEIRS): "his, your, ur, their, yer, incoming",
    (Role.SPEAKER, ""): """i should like, i would love,
        i am, we are, i am going to, i {have|got|have got} to,
        i guess i""",
    (Role.LATER, ""): "tonight, this {evening|afternoon}, in the morning, in a bit, shortly",
    (Role.AND, ""): "n",
    (Role.AND, "+"): "+, plus",
    (Role.TIMES, "2"): "double",
    (Role.TIMES, "3"): "triple",
    (Role.NOT, ""): "keep, keeping, save, saving, hold on to, anything but, discard",
    (Role.HEDGE, ""): """i {can|should|wish}, i {can|could} {either|just}, leaning {to|towards|},
        torn between, tempting, dunno, i do not know, idk, no clue, can not decide, suppose""",
    (
        Role.STATEMENT,
        "",
    ): """hardly, rarely, barely, scarcely,
        always, usually, often, normally, sometimes, beats, hurt, stung, stings,
        wins, loses, makes, leaves, my {hand|cards},
 i {hold|need|remember|forget|deserve|expect|bet|fear|mind}, i am holding,
        i am {out of|down to|low on|on|at|so|very|too|not}, i {have|have only|only have} {got|}""",
    (Role.REASON, ""): """hopefully, let us hope, let us see {if|how|what}, may the best,
        eat {this|that}, take {this|that},
        to {see|keep|save|stay|avoid|be|wear|soften|set|test|teach|win}""",
    (Role.COURTESY, ""): """gl, hf, glhf, {good|nice|great} {one|game|fight|try|shot|move|stuff},
        well played, wp, your {move|turn|go}, over to you, no hard feelings, take care, boom, bam,
        pow, wham, hiyah, final answer, final, {am|i am} sure, no {doubt|question|contest|brainer},
        no {choice|other choice|option|other option}, why not, enjoy, tnx, thanx, thnx, tks,
        ouch, ow, oof, bitte, por favor, svp, one two three, {i will|} wait and see""",
    (Role.CORRECTION, "sure"): """wait, no sorry, sorry no, sorry i {mean|meant}, scratch that,
        {change|switch|swap} {that|it|} {to|for}, i should have {said|typed|put}, second thought,
        {scrap|forget|ignore|cancel|strike|belay} that,
        wrong {one|number|card|button|game|thread}""",
    (Slot.HOLD, ""): """{just|only|} {kidding|joking}, jk, j / k, psych, sike, not {yet|really},
        let me {think|check|see about|sleep on|get back},
        {still|i am|i am still} {thinking|deciding},
        {need|have|want} to think, think {about it|it over}, {one|a|1} {sec|second|moment|minute},
        hold {it|that|off|fire|my move}, not final, undecided, i will {decide|confirm}, draft,
        {for|as an} example, e . g, hypothetically, in theory, provisionally, tentatively, mistake,
        i will let you know, get back to you, second guessing, {might|may} change,
        what do you {think|reckon|suggest|advise}, any {thoughts|advice}""",
    (
        Slot.REMARK,
        "",
    ): """rock {and|n|&} roll, rock on, {you|we} rock, low blow, hit the hay,
        off the hook, {fingers|finger} cross, rock paper scissors, on paper, hard pass on,
        take {a break|a look|a rest|a while|it easy|your time|my time|five|ages|forever},
        sitting duck, lucky duck, no guts, {side|foot} note, by the way, on the {other|flip} side,
        pass {the time|it on|that on|along|away|out|by}, drop {me|you|out|by|it|dead}, call me""",
    (Slot.MENU, ""): """option, opt, number, num, nr, #, choice, answer, suggestion, line,
        alternative, item, on {the|your} {list|menu}, from {the|your} {list|menu}, listed, numero,
        of {the|your} {options|suggestions|choices|answers|moves},
        {sounds|seems} {good|fine|great|right} {to me|}, looks {good|fine} to me""",
    (Role.NUMBER, "1"): f"{_OPTION} won, the {_BEST} {{one|option|move|answer|choice|suggestion}}",
    (Role.NUMBER, "2"): f"{_OPTION} {{to|too}}",
    (Role.NUMBER, "3"): f"{_OPTION} {{free|tree}}",
    (Role.NUMBER, "4"): "{option|number} for",
    **{
        (Slot.ORDINAL, str(number)): f"{{{words}}}"
        for number, words in enumerate(_ORDINALS.split(), 1)
    },
    (Slot.ORDINAL, "last"): "last, {last|final|bottom} one, bottom, latter",
    (Slot.ORDINAL, "rest"): """rest, others, other, other {one|two|three}, remainder, everything,
        everything else, all, all {of them|of it|three|four}, both, both of them, the lot, whole,
        next one""",
    (Slot.HARM, ""): """damage, dmg, pain, blow, blows, hits, punches, punishment, beating, lumps,
        {the|this|that|a|his|your|one} {hit|punch|attack|strike|shot}, on the chin,
        like a {man|champ},
        the {attacks|strikes}""",
    (Slot.RISING, ""): """{when|if|while|as} {i am|i|} {rising|rise|getting up|get up|stand up},
        on {my|the} way up""",
    (Slot.VERB, Verb.PLAY): f"""{{play|plays|playing|use|uses|choose|chooses|choosing|pick|picks}},
        picking, select, selecting, reply, replying, respond, responding, go, goes, do, try, trying,
        {{go|goes|going|roll|rolling|stick|sticking|stay|run|answer}} with, {{go|going|opt}} for,
        throw, throws, throwing, {{give|get}} me, gimme, put me down for, {{lock|locking}} in, vote,
        i will have, my {_MINE} {{is|will be|}}, {{is|will be}} my {_MINE}, move, put up, send,
        {{it|that}} {{will be|has to be|has got to be|is going to be|must be}}, going to be, fancy,
        {{has|got|has got}} to be, {{open|opening|lead|leading|start|starting}} {{with|off with}},
        {{finish|finishing|end|ending}} {{with|off with|up with}}, settle {{on|for}}, raise, lay,
        {{i|i will}} say, {{press|tap}} {{option|number}}, will do {{nicely|me}}, works for me,
        bring {{up|in}}, {{bring|whip|bust|pull|break}} out, spring, offer, deploy, employ, apply,
        nominate, submit, tick, let it be, i will be {{having|doing}}, {{have|has}} a go with""",
    (
        Slot.VERB,
        Verb.ATTACK,
    ): "attack, attacks, attacking, atk, att, my {next|} attack {is|will be}",
    (Slot.VERB, Verb.STRIKE): f"""hit, hitting, strike, strikes, striking, punch, punching, smack,
        whack, thump, bash, smash, clobber, wallop, nail, deck, unleash, launch, land, deliver,
        swing,
        {{give|giving|feed}} {{him|her|them}}, {{go|going|come}} {{after|at|in with}}, target, aim,
        targeting, let {{him|her|them}} have {{it|}}, finish {_HIM} off with, lay into, gets, give,
        lash out, let {{fly|rip}}, lunge, fire, drive, plant, slip in, {{step|wade|charge|move}} in,
        turn on, rush, charge, batter, pummel, sock, bop, clock {{him|her}}, finish off,
        hammer away,
        {{put|get|catch}} {{him|her|them}} in""",
    (Slot.VERB, Verb.DEFEND): """defend, defends, defending, defence, defense, def, stop it, meet,
        stop the, absorb, cover, shut {it|him|her|that|them|} down""",
    (Slot.VERB, Verb.COUNTER): f"""counter, counters, countering, counter {{attack|out}}, riposte,
        counterattack, retaliate, {{hit|strike|come|fire|punch}} {_HIM} back""",
    (Slot.VERB, Verb.BLOCK): "block, blocks, blocking, parry, parrying, guard, blk",
    (Slot.VERB, Verb.DODGE): "dodge, dodges, dodging, evade, evades, evading",
    (Slot.VERB, Verb.TAKE): "take, takes, taking",
    (Slot.VERB, Verb.SNEAK): """sneak, sneak attack, {as|for} a sneak {attack|}, sneak in, ambush,
        {set|set up|ready|prepare|declare|arm|line up} {a|my|} sneak {attack|}""",
    (Slot.VERB, Verb.CALL): "{call|calls|calling} {out|you out|him out|her out}, callout",
    (Slot.VERB, Verb.ACCEPT): "accept, accepts, accepting, accepted",
    (Slot.VERB, Verb.DECLINE): "decline, declines, declining, declined",
    (
        Slot.VERB,
        Verb.LOOK_UP,
    ): """what {does|is} {a|an|the|} {card|}, tell me about, explain, look up,
        how does, describe, {info|details} {on|about|for}, remind me {what|about}""",
    (
        Slot.ORDER,
        Word.PASS,
    ): f"pass, passes, passing, pass {{on|}} this one, pass {{on|}} {_THE_GO}, {{skip|skipping}} "
    "{this|my|the|a} {turn|go|round}",
    (Slot.ORDER, Word.REFILL): """{refill|refilling|replenish} {my hand|my cards|},
 redraw, {pick|picking} up, pickup,
        {draw|deal me|give me|get} {some|} {new|more|fresh|} cards, top up, draw {back|} up""",
    (Slot.ORDER, Word.THUMBS_UP): "{thumb|thumbs} {is|goes|} up, thumbsup",
    (Slot.ORDER, Word.THUMBS_DOWN): "{thumb|thumbs} {is|goes|} down, thumbsdown",
    (Slot.ORDER, Word.FORFEIT): """{throw|throws|throwing|toss|chuck} {in the towel|the towel in},
        i {hereby|} {forfeit|concede|surrender} {the fight|the match|this fight|this match}""",
    (Slot.NEAR_ORDER, Word.FORFEIT): """forfeit, concede, surrender, {give|giving} up, withdraw,
        i {quit|yield}, {tap|tapping} out, towel, white flag""",
    (Slot.ORDER, Habit.AUTO_DEFEND): f"""auto {{defend|defence|defense|block}}, autodefend,
        {{defend|block}} {_FOR_ME} {{automatically|}}, automatically {{defend|block}},
        {{do|play|handle|pick|choose|automate}} {{all|}} my {_DEFENCES} {_FOR_ME},
        {{handle|automate}} {{all|}} my {_DEFENCES}, automatic {_DEFENCES}""",
    (Slot.ORDER, Habit.AUTO_ALL): f"""auto {{all|everything|on|pilot|play}}, autopilot, full auto,
        {{play|make|do}} {{all my moves|my moves|everything}} {_FOR_ME}, automate everything""",
    (Slot.NEAR_ORDER, Habit.AUTO_ALL): "play for me, you {choose|pick|decide}, take over",
    (Slot.ORDER, Habit.AUTO_OFF): """{auto|autopilot|auto defend|auto all|autodefend} off,
        {turn off|switch off|stop|cancel|no more|disable|end} {the|} {auto|autopilot|autodefend},
        {turn off|switch off|stop|cancel|no more|disable} {the|} auto {defend|defence|defense|all},
        stop {playing|defending} for me, cancel {my|all|all my} standing orders, back to manual""",
    (Slot.ORDER, Habit.ASK_ALWAYS): "always ask {me|}, ask {me|} {always|every time|each time}",
    (Slot.ORDER, Habit.PASS_UNTIL_ATTACKED): """{pass|passing|sit tight} {until|till|til|unless}
        {attacked|i am attacked|i get attacked|i am hit|i get hit|hit},
        {pass|passing|sit tight} {until|till|til|unless} {someone|somebody|anyone|he|she}
        {attacks|hits|goes for|comes for|comes at} {me|}""",
    (Slot.ORDER, Habit.SNEAK_OFF): """sneak {attack|} off,
        {cancel|withdraw|call off|drop|forget|scrap|no more|turn off} {the|my|} sneak {attack|}""",
    (Slot.ORDER, Habit.NEXT_OFF): """next attack off,
        {cancel|withdraw|call off|drop|forget|scrap} {the|my|that|} {next|planned} attack""",
    (Slot.ORDER, str(Throw(Sign.ROCK))): "rock",
    (Slot.ORDER, str(Throw(Sign.PAPER))): "paper",
    (Slot.ORDER, str(Throw(Sign.SCISSORS))): "scissors, scissor",
}

_IF = "{if|when|once|assuming|provided}"
_NO_ATTACK = """no attack, {will not|not going to|am not going to} attack, {am|i am|} not attacking,
    {i|} {would rather not|will not|do not want to} attack,
    i am not going to attack, do nothing, hold back, sit {this one|it|this turn} out, sit tight"""

WHEN_ASKED: dict[str, Table] = {
    "throw": {
        (Slot.ORDER, str(Throw(Sign.ROCK))): "stone, \u270a, \U0001faa8, \U0001f44a",
        (Slot.ORDER, str(Throw(Sign.PAPER))): "\u270b, \U0001f4c4, \U0001f4c3, \U0001f590",
        (Slot.ORDER, str(Throw(Sign.SCISSORS))): "shears, \u2702, \u270c",
        (Role.FILLER, ""): f"""good old, good ol, for {{the|}} first strike, to open, to begin,
            {_IF} i {{win|win it|win the throw|go first|strike first|start}}, on my {{turn|go}},
            {_IF} i {{get|have|win}} {{the|}} first {{strike|go|turn}}""",
    },
    "attack": {
        (Slot.ORDER, Word.PASS): f"""{_NO_ATTACK}, {{keep|save|hold|hold on to}} my cards,
            skip {{me|this one}}, bide my time, nothing {{from me|this turn|this time}}""",
        (Slot.NEAR_ORDER, Word.PASS): "i will wait, i wait",
    },
    "defend": {
        (Slot.ORDER, Word.PASS): _NO_ATTACK,
        # An attack that follows a defence waits on these anyway.
        (
            Role.FILLER,
            "",
        ): f"""{_IF} {{it is|that makes it|it becomes}} my {{turn|go}}, on my {{turn|go}},
            {_IF} i {{get|have}} {{the|a|my}} {{turn|chance|go}}, {_IF} {{that|it}} works,
            {_IF} {{the|my}} turn {{passes|comes}} {{to me|back|round|}}, {_IF} i survive,
            {_IF} i am still {{standing|up|alive|on my feet}}""",
        (Slot.VERB, Verb.TAKE): """eat, eating, tank, tanking, soak, soak up, suffer, endure, wear,
            {will|i|just} {accept|absorb} {it|the hit|the damage|the pain}, suck it up,
            i will take that,
            let {it|them|that|that one|everything|the rest} {land|hit|through|hit me|go through},
            {i|} {will not|would rather not|am not going to} defend, no {defence|defense},
            grin and bear it, through""",
    },
    "thumbs": {
        (
            Slot.ORDER,
            Word.THUMBS_UP,
        ): f"""{{spare|sparing|spares}} {{him|her|them|his life|}}, mercy,
            {{show|showing|have|grant}} {_HIM} {{some|}} mercy, let {_HIM} {{live|go|walk|off}}, up,
            {{he|she}} {{lives|can live|may live|is spared|gets to live|shall live}}, life, live,
            {{do not|will not|not going to}} kill {_HIM}, {{be|feeling|am}} merciful, \U0001f44d""",
        (Slot.ORDER, Word.THUMBS_DOWN): f"""{{kill|killing|kills|execute|slay}} {_HIM}, death, die,
            {{finish|end}} {{him|her|them|it}}, finish, {{show|}} {_HIM} no {{mercy|quarter}}, down,
            {{he|she}} {{dies|must die|has to die|shall die|can die}}, off with {{his|her}} head,
            put {{him|her}} out of {{his|her}} misery,
            death blow, fatality, no mercy, \U0001f44e""",
        (Role.FILLER, ""): "turn, show, to fight another day, another day, it is a",
    },
    "call_outs": {
        (Slot.VERB, Verb.CALL): """call, calling, {i|will|to|me|us} challenge, challenging, fight,
            {take|taking} on, face, i want, give me, bring me, {a|another} {shot|go|crack} at,
            a piece of,
            {match|pair|put} me {up|} {with|against}, a {fight|match|rematch} with""",
        (Slot.ORDER, Word.PASS): """no {call out|call outs|callout|callouts|challenge|challenges},
            {will not|am not|i am not|not} {call|calling} {anyone|anybody} out, nobody, no one,
            {will not|am not|i am not|not} {call|calling} out {anyone|anybody}, sit this one out,
            pass on {the|} {call out|call outs|callouts},
            let the {pit|} {sticks|dice} {decide|choose}, leave it to the {pit|} {sticks|dice}""",
    },
    "answers": {
        (Slot.VERB, Verb.ACCEPT): """bring it {on|}, {you are|it is|game} on, let us {fight|do it},
            let us do this, fight, {take|taking} on, i am {in|game}, challenge accepted""",
        (Slot.VERB, Verb.DECLINE): """refuse, reject, no {thanks|thank you|way|deal|chance},
            not {interested|this time|today}, {turn|turning} {him|her|it|them|} down""",
        (Role.FILLER, ""): "challenge, call out, callout, offer",
    },
}
"""Words that are moves only in answer to one question."""

AHEAD = Lexicon(
    {
        (Role.LATER, ""): f"""{{for|as|}} {{my|}} next attack {{is|will be|should be|}},
            {{on|for}} my {{next|}} {{turn|go}}, {{as soon as|next time|when|once}} i can attack,
            {{when|once|as soon as|next time}} it is my {{turn|go}} {{again|}},
            {{when|once|as soon as}} my {{turn|go}} comes {{round|around|up|again|}},
            {{when|once|as soon as}} i get {_THE_GO}, {{at|on}} my {{first|next}} chance,
            {{when|once|as soon as}} it {{comes|gets}} {{round|back|}} to me"""
    }
)
"""Words that declare an attack ahead. A bare "next turn I'll…" is as often a threat."""
