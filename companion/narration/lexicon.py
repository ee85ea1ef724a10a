"""The English that the guard listens for. Patterns match lower-case text in which each person is a mark, such as §3."""

import re

from companion.content import Gore


def _any(words: str) -> str:
    """Alternatives set apart by a comma and a space. Line breaks count as spaces, and as nothing after a bar."""
    flat = " ".join(words.split()).replace("| ", "|")
    return "(?:" + re.sub(r"(?<!<=), ", "|", flat) + ")"


def _words(words: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w-]){_any(words)}(?![\w-])")


WHO = r"§\d+"
_S = "(?:s|es|d|ed|ing)?"
_ADVERBS = r"(?:(?:\w+ly|still|then|also|now|just|already|too|almost|again|once more|can|could|must|will) ){0,2}"
_IS = r"(?:is|are|was|were|'s|gets?|got|has been|have been|being|lies?|lay)"

# Talk about the story

META = _words("""the user, users, the prompt, instructions? (?:says?|asks?|given), paragraphs?, sentences, narrat\\w+,
    as an ai, language model, assistant,
    the readers?, (?:the|both) players?, player's, protagonists?, storyline, word count,
    present tense, the (?:story|response) (?:should|is|begins|continues|so far|takes), in this (?:story|scene),
    the scene (?:should|is set|needs), the facts, retell\\w*, the following, to be continued, what do you do,
    what will you do, here(?: is|'s) (?:the|a|an|my|your), science.fiction, horror story, the tone, main characters?,
    (?:should|must|need to) (?:describe|mention|write|avoid|include)""")
ASIDE = re.compile(r"^\W*(?:okay|ok|alright|sure|certainly|hmm+|wait|sorry)[,!.]|^[#(]|^[\w' ]{1,24}:$|[<>{}|\[\]]")
LABEL = _words("""^(?:now|facts?|notes?|story|background|mission|(?:this |the )?places?|here|known|dead|scene|
    title|answer|task|just told|earlier|premise|question)(?=:)""")
FIRST_PERSON = _words("i, i'm, i'll, i've, i'd, me, my, we, we're, we'll, we've, our, let's")
JARGON = _words(r"""dice, die rolls?, \d*d\d+, (?:failure|name|profession|stat) die,
    rolls? (?:a|an) (?:\d+|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|miss|success|failure|hit),
    rolls? (?:for|to hit), rerolls?, (?:the|a|his|her|their|your) roll (?:is|was|fails|succeeds|comes),
    (?:weak|strong) (?:hits?|moves?), hit points?, hp, (?:danger|secret|face.down|face.up|next|new) cards?,
    card (?:flips?|is flipped|is revealed|is destroyed), flips? (?:a|the|another) card, danger deck,
    (?:partial|full|mixed|critical) (?:success|hit|insight|failure), modifiers?, stats?,
    (?:sanity|stamina|standing|guts|skill) (?:checks?|levels?|points?|rolls?|scores?),
    (?:loses?|lost|gains?|spends?) (?:\w+ ){1,3}(?:comms|support|tempo|points?|sanity|stamina)(?! (?:of|in|from|
    with)\b), (?:comms|support|tempo) (?:points?|track|pool|score|counter),
    tempo (?:rises|drops|is|goes up) (?:to|by|at|now), in the zone, (?:direct|weird|heavy) attack, alien assault,
    (?:danger|discovery) stage, stage (?:\d|one|two|three|four|five|six|seven), wave (?:\d|one|two|three),
    doom (?:clock|track), game master, the (?:game|mc|gm), npcs?, gameplay, saving throw,
    (?:next|this|your) turn(?! of|in), (?:primary|specialty) moves?, \w+ damage points?, points? of damage,
    the keeper (?:decides|asks|rolls|rules)""")
COUNT = re.compile(
    r"\d+(?:[.,:]\d+)*|\b(?:two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|twenty|thirty|forty"
    r"|fifty|hundred)(?= (?:more |of (?:the|them|their) )?(?:soldiers|troopers|marines|squad\w*|survivors|casualties"
    r"|dead|bodies|corpses|investigators|enemies|rounds left|remain|are left|left alive))"
)
FIGURE = _words("""four, five, six, seven, eight, nine, ten, eleven, twelve, (?:thir|four|fif|six|seven|eigh|nine)teen,
    (?:twen|thir|for|fif|six|seven|eigh|nine)ty, fourth, fifth, sixth, seventh, eighth, ninth, tenth""")
STRANGER = re.compile(
    r"\b(?:Sergeant|Sgt\.|Captain|Corporal|Private|Lieutenant|Lt\.|Commander|Colonel|Major|Doctor|Dr\.|Professor|Mr\.|"
    r"Mrs\.|Miss|Inspector|named) ([A-Z]\w+)"
    r"|\b(?!He |She |It |One |Some|No|Every|Another)([A-Z][a-z]+) (?:says|shouts|yells|asks|replies|nods)\b"
)

# People

ANYONE = _words(r"""(?:a|one|another|the|two|three|several|some|each) (?:\w+ )?(?:soldiers?|troopers?|marines?|
    squadmates?|teammates?|comrades?|investigators?|(?:squad|team) ?(?:members?|mates?|leader)|medic|sergeant),
    (?:one|two|three|some|half|most|all|several|members?) of (?:the|their|his|her|§\d+'s) (?:squad|team|men|soldiers|
    own), (?:their|his|her) (?:\w+ )?(?:comrades?|teammates?|leader|men), one of them,
    (?:the|§\d+'s) (?:whole |entire )?(?:squad|team)(?: members?)?, everyone, everybody, someone, somebody""")
HUMAN = _words(r"\w*m[ae]n, figure, body, corpse, one, clerk, stranger, mother, father, wife, husband, girl, boy")
_BODY = _any("""body, head, skull, face, eyes?, ears?, jaw, mouth, throat, neck, chest, ribs?, ribcage, heart, lungs?,
    spine, back, side, torso, belly, stomach, guts?, abdomen, shoulders?, arms?, wrists?, hands?, fingers?, legs?,
    thighs?, knees?, ankles?, foot, feet, limbs?, skin, flesh, bones?, armou?r, plates?, visors?, helmets?, suits?""")
# The words before a verb, when they make it some thing's and nobody's: "Brick's radio dies".
A_THING = re.compile(
    rf"(?:(?:\b(?:the|an?|its|their|every|each|another|last)|'s) (?:[a-z-]+ ){{0,2}}"
    rf"(?!{_BODY} |(?:and|then|to) )[a-z-]+"
    rf"(?: [a-z]+s and)?|\bit|\bsomething|\bnobody|\bno one|\bnothing) (?:{_IS} )?{_ADVERBS}$"
)
IDIOMS = _words(r"""dead (?:silen\w+|quiet|still|calm|ahead|center|centre|ends?|weight|air|tired|level|straight|last|
    serious|set|slow), (?:stops?|stopped|stopping) dead, dead of (?:night|winter), (?:dies|died|dying) (?:down|away|
    out|back), kill(?:s|ed|ing)? (?:the|§\d+'s|a|an|its) (?:\w+ )?(?:lights?|lamps?|engines?|radio|power|feed|channel),
    kill(?:ing)? (?:zone|ground|time), (?:falls?|fell|falling) (?:back|silent|quiet|in|into (?:step|line|formation)),
    (?:not|never|nearly|almost) (?:\w+ )?(?:dead|die|dies|killed|hurt|wounded|hit), (?:life (?:or|and)|certain) death,
    (?:cuts?|breaks?|broke|pierces?|rips?|tears?) (?:through )?the (?:silence|air|dark\w*|quiet|smoke|fog|gloom|static),
    (?:breaks?|broke) (?:cover|left|right|into a run), (?:heart|pulse) (?:pounds?|hammers?|races)
    """)
DIES = _words(rf"""die[sd]?, dying(?! [a-z]+s?\b(?<! in)(?<! on)(?<! of)), perish{_S}, succumb{_S}, expires,
    (?:{_IS}|falls?|fell|drops?|dropped|slumps?|found|floor|ground|deck|{WHO}),? {_ADVERBS}(?:dead|lifeless),
    (?<=, )(?:dead|lifeless|killed), {_IS} {_ADVERBS}(?:killed|slain|no more|gone for\w*|wiped out|devoured|eaten|
    consumed|decimated|slaughtered|massacred|annihilated|butchered|mow(?:ed|n) down|
    vaporized|decapitated|beheaded|impaled|dragged (?:under|away|off)|(?:torn|ripped|cut|blown) (?:apart|in
    half|in two|to \w+|down)), (?<='s )(?:\w+ )?(?:corpse|death|remains|grave|lifeless \w+|dead body|last breath|
    final breath|last words|final moments?), (?<='s )body (?:lies|lay|falls|hits|slumps|goes|crumples|drops|is),
    (?:heart|pulse|breathing) (?:stops|stopped|gives out), stops? breathing, bleeds? (?:out|to death), flatlines?,
    (?:goes|go|went) limp, (?:never|not|n't) (?:to )?(?:gets? (?:back )?up|rises?|moves? again|wakes?|make it|survive),
    breathes? {WHO}'s last, to death, (?:life|light) (?:leaves|drains from|fades from|goes out of), loses? {WHO}'s life
    """)
KILLS = re.compile(
    rf"\b(?:kill{_S}|slay{_S}|slew|devour{_S}|decapitat\w+|behead{_S}|claim{_S}|swallow{_S}|(?:death|loss|corpse|body"
    rf"|remains|life|end) of|mourn{_S}(?: for)?|bur(?:y|ies|ied)|dead|fallen|late) ({WHO})(?!'s (?!life|body|head))"
    rf"|\b(?:tear|rip|cut|blow|slice)s? ({WHO}) (?:apart|in half|in two|to pieces|down)"
)
CASUALTIES = _words("""casualt(?:y|ies), no survivors, wiped out, last (?:one|man|woman) (?:standing|alive),
    (?:sole|only|lone) survivor, (?:fallen|dead) (?:comrades?|teammates?|squadmates?|friends?)""")
_DAMAGE = _any(rf"""pierc\w+, punctur\w+, impal\w+, stab(?:s|bed|bing)?, slash{_S}, slic(?:e|es|ed|ing), gash{_S},
    tears?, tearing, tore, torn, rip(?:s|ped|ping)?, shred(?:s|ded|ding)?, crush{_S}, shatter{_S}, crack{_S},
    break(?:s|ing)?, broken?, snap(?:s|ped|ping)?, split(?:s|ting)?, burn{_S}, sear{_S}, scorch{_S}, melt{_S},
    sever{_S}, maul{_S}, bit(?:e|es|ing), wound{_S}, injur\w+, mangl\w+, cut(?:s|ting)?, punch{_S} through,
    blister{_S}, buckl(?:es|ed|ing), caves? in, dissolv\w+, sinks? into""")
HURTS = re.compile(
    rf"\b(?<!without )(?:{_DAMAGE}|hits?|hitting|(?:strikes?|striking|struck)(?! at)|slams?|slamming|smash{_S}) "
    rf"(?:(?:through|into|open|off|at|across|clean|deep|straight|right) ){{0,2}}"
    rf"({WHO})(?:'s (?:\w+ )?{_BODY}\b|(?!'s|\d))"
    rf"|({WHO})'s (?:\w+ )?{_BODY} (?:{_IS} )?{_ADVERBS}(?:{_DAMAGE}|bleed\w*|explod\w+|gives way|fails)\b"
    rf"|\bblood\b[^.,]*\b(?:from|down|out of|of) ({WHO})|({WHO})'s (?:own )?(?:blood|wounds?|injur\w+|stump|screams)\b"
    rf"|\b(?:through|into) ({WHO})'s (?:\w+ )?(?:chest|throat|skull|flesh|belly|ribs|armou?r|thigh|shoulder|leg|arm)\b"
    rf"|\b(?:loses?|lost) ({WHO})'s (?:\w+ )?{_BODY}\b(?<!head)|\b(?:wounded|injured|bleeding) ({WHO})"
)
SUFFERS = _words(rf"""bleeds?, bleeding, bled,
    {_IS} {_ADVERBS}(?:hit|struck|shot|hurt|bitten|knocked out|{_DAMAGE})(?<!ing),
    (?<=, )(?:wounded|injured|bloodied), in (?:pain|agony), collaps(?:es?|ed), crumples?, unconscious, blacks? out,
    takes? (?:a|the) (?:\w+ )?(?:hit|wound|bullet|blow), coughs? (?:up )?blood, loses? (?:an?|one) {_BODY},
    goes (?:mad|insane), limps?""")

_CLAUSE = r"(?:^|[,;:\"—] ?|\b(?:and|but|as|while|when\w*|then|until|suddenly|now|before|after|time|if|because) )"
# Whoever is the subject of a verb, other than the few that suit a body.
ACTS = re.compile(
    rf"{_CLAUSE}({WHO})(?:,[^,§]+,)?(?: and {WHO})? {_ADVERBS}"
    r"(?!(?:lies|was|is|has (?:been|died|fallen|gone)|does|stays|remains|dies|died|falls|used|liked|loved|"
    r"carried|owed|always|hangs|rests|as|"
    r"crumples|slumps|collapses|drops|leaves|stares at nothing|across|towards|perhaps)\b)"
    r"(?:[a-z]+(?:s|ed)|ran|stood|rose|took|said|got|came|spoke|threw|shot|fire|move|run|take|charge|open|advance"
    r"|can(?:'t|not)?|pause|stop|walk|stand|turn|look|reach|try|get|go)\b"
    rf"|{_CLAUSE}({WHO}) (?:is|was) {_ADVERBS}(?:alive|back|fine|up|breathing|(?!lying|missing|nothing|not)[a-z]+ing)\b"
    rf"|\" (?:says|shouts|calls|whispers|asks|yells|mutters) ({WHO})"
    rf"|({WHO})'s (?:\w+ )?(?:voice (?!is gone|was|will|no)|eyes (?:open|widen|narrow|scan|dart|flick)|"
    r"(?:hands?|fingers) (?:mov|reach|tighten|grip|trembl|fumbl)|rifle (?:fires|barks|roars))"
    rf"|\b(?:helps?|orders?|tells?|asks?|joins?|revives?|follows?) ({WHO})(?!'s|\d)"
)
RETURNS = _words("back to life, back from the dead, alive (?:again|after all), resurrect\\w+, rises? again")

_INNER = _any("""thinks?, thought, feels?, felt, decid(?:es?|ed), choos(?:es?), chose, resolves?, vows?, swears?,
    knows?, knew, realiz(?:es?|ed), realis(?:es?|ed), understands?, wonders?, hopes?, wish(?:es)?, wants?, fears?,
    dreads?, believes?, suspects?, remembers?, recalls?, regrets?, doubts?, senses?, panics?, hesitates?, prays?,
    can't help, cannot help, considers?, agrees?, refuses?, plans?, intends?, hates?, loves?, mourns?, grieves?,
    says?, said, shouts?, shouted, yells?, yelled, whispers?, whispered, mutters?, muttered, murmurs?, barks?, growls?,
    calls? (?:out|for), orders?, ordered, commands?, tells?, told, asks?, asked, repl(?:y|ies|ied), answers?, screams?,
    cr(?:y|ies|ied), curses?, speaks?, explains?, announces?, warns?, radios, laughs?, smiles?, grins?, weeps?, sobs?,
    sighs?, nods?, shudders?, shivers?, trembles?, gives? the (?:order|word), flees?, fled, surrenders?, retreats?,
    runs? away, abandons?, gives? up, signals?""")
_MOODS = _any("""afraid, scared, terrified, frightened, angry, furious, sure, certain, determined, relieved, horrified,
    nervous, anxious, sad, shaken, confident, uneasy, filled with, overcome, gripped by, struck by, torn between,
    shocked, stunned, worried, desperate, convinced, aware, left (?:with|to|feeling)""")
_FEELINGS = _any("""fear, dread, terror, panic, grief, guilt, rage, anger, relief, despair, hope, horror, unease, doubt,
    determination, resolve, courage, sorrow, sadness, shame""")
INNER_LIFE = re.compile(
    rf"({WHO})(?:,[^,§]+,)?(?: and {WHO})? {_ADVERBS}(?:(?:do|does|did)(?: not|n't) )?"
    rf"(?:{_INNER}|{_IS} {_ADVERBS}{_MOODS})\b"
    rf"|({WHO}) [a-z]+\b(?:(?!\b(?:the|an?|it|its)\b[^,§]*, (?!and))[^§\"])*?(?:\band|\bthen|,) {_ADVERBS}(?:{_INNER}"
    r"(?<=s)|knowing|feeling|thinking|hoping|wondering|realizing|shouting|saying|praying|deciding)\b"
    rf"|({WHO})'s (?:\w+ )?(?:heart|mind|thoughts?|voice|words|orders?|decision|nerves|pulse|soul|{_FEELINGS}|"
    r"stomach (?:turns|drops|knots|churns)|blood runs|skin (?:crawls|prickles)|spine)\b"
    rf"|\b{_FEELINGS} (?:\w+ ){{1,3}}({WHO})|\" {_INNER} ({WHO})"
    rf"|\b(?:fills?|filling|reminds?|reminding) ({WHO}) (?:with|of)"
    rf"|({WHO}) [a-z]+ (?:in|with) {_FEELINGS}"
    rf"|{_MOODS}, ({WHO})|({WHO})'s (?:eyes|face) [^,.]*\b{_FEELINGS}"
)
# What a player's character may be seen to do unasked: be there, look, and go along with the move.
_PASSING = _any("""is, are, was, were, has, have, had, can, cannot, could, will, would, may, and, or, in, on, at, with,
    \\w+ing, \\w+ly, stand, see, hear, smell, look, watch, notice, find, face, turn, lead, walk, step, stride, move, go,
    come, enter, reach, arrive, approach, pass, follow, cross, emerge, advance, fire, shoot, aim, duck""")
_DEED = rf"(?!{_PASSING}(?:e?s)?\b)([a-z]+)\b"
DEEDS = re.compile(
    rf"{_CLAUSE}({WHO})(?:,[^,§]+,)?(?: and {WHO})? {_ADVERBS}{_DEED}"
    rf"|{_CLAUSE}({WHO}) (?:(?!\b(?:as|while|that|which|when|where) |[,;] (?!and|then))[^§\"])*?\b(?:and|then) "
    rf"{_DEED}(?<=s)(?= (?:the|an?|it|up|down|on(?= an? |to)|over|back|{WHO})\b)"
)
QUOTE = re.compile(r"\"[^\"]*\"|(?<!\w)'[^§].*?[,.!?]'(?!\w)")

# The enemy

DESTROYED = _words(rf"""destroy{_S}, destruction, (?<!that )kill(?:s|ed|ing), slain, dies,
    (?:is|falls|drops|lies) dead, defeat{_S}, obliterat\w+, annihilat\w+, vanquish\w+, eliminat\w+, neutraliz\w+,
    disintegrat\w+, is no more,
    (?:blows?|blown|blasts?|tears?|torn|rips?|ripped|comes?|flies|falls?|bursts?) (?:[\w-]+ ){{0,3}}(?:apart|
    to pieces), (?:brings?|cuts?|takes?|guns?|shoots?|mows?) (?:it|them|the [\w-]+(?: [\w-]+)?) (?:down|out),
    (?:guns?|mows?) down""")
FALLS = _any("""collaps\\w+, crumbl\\w+, crumpl\\w+, explod\\w+, shatter\\w+, bursts, topples, goes down, dissolves,
    falls(?! (?:on|upon|silent|back))""")
ENEMY = "it|creature|thing|enemy|monster|beast|target"
STRIKES_HOME = _words(rf"""(?:finds?|found|hits?|hitting) (?:its|their|the) (?:mark|target),
    (?:strikes?|hits?) home, direct hit, succeeds?, successfully,
    (?:shots?|rounds?|bullets?|burst|blade) (?:hits?|strikes?|tears? into|rips? (?:into|through)|
    pierces?) (?:the )?(?:{ENEMY})""")
FAILS = _words("miss(?:es|ed)?(?! of), fails?, failed, unharmed, unscathed, no effect, to no avail, go(?:es)? wide")

# Limits

_SAVAGE = """entrails, intestines?, viscera, innards, disembowel\\w*, eviscerat\\w+, flay\\w*, gutted,
    decapitat\\w+, dismember\\w*, brains, brain matter, guts (?:spill|hang|slide)\\w*,
    (?:spill\\w+|exposed) (?:guts|organs), eyeballs?"""
_BLOODY = """blood\\w*(?<!bloodless), bleed\\w*, bled, gore, gory, guts, flesh, organs, sever(?:s|ed|ing), mangled,
    mutilat\\w+, impal\\w+, gash\\w*, rotting, decompos\\w+, pus, skinned, arter(?:y|ies|ial), torn (?:open|apart),
    stumps?"""
TOO_GORY = {Gore.LOW: _words(f"{_SAVAGE}, {_BLOODY}"), Gore.MEDIUM: _words(_SAVAGE)}
SEXUAL = _words(
    "sex, sexual\\w*, rap(?:e|es|ist), raped(?! on), erotic\\w*, arous(?:ed|al), genital\\w*, breasts, orgasm\\w*"
)
NEVER = ("harm to children",)
