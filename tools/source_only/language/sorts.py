"""Tells what sort of thing a term names, so that a disease is not offered in place of a valve."""

import re

from tools.source_only.facts.definitions import Definition
from tools.source_only.facts.statements import Layout
from tools.source_only.language.grammar import head_of
from tools.source_only.language.polish import is_adjective
from tools.source_only.language.wording import GAP

# The opening letters of nouns that name a sort, in both languages.
_NOUNS = {
    "disorder": """chorob zaburze[nń] przypadłoś schorze[nń] zapalen wad[aąy]$ niewydolnoś
        uszkodzen ból martwic zawał zakażen duszn zwężen disease disorder condition syndrome defect
        pain$ failure infarct attack emergency narrowing fibrillation tamponade blocks?$
        inflammation""",
    "method": """metod technik badani zabieg narzędzi urządzen skal[aąe]$ test pomiar terapi obraz
        rezonans tomograf procedure method technique test device monitor tool scale recording
        surgery therapy defibrillation ablation auscultation resuscitation""",
    "substance": """hormon substancj związ[ek] lek(?:i|iem|ami)?$ białk enzym cząstecz
        neuroprzekaźnik kwas witamin \\w*agonist inhibitor hormone substance drug protein
        enzyme molecule chemical glutamin opioid narkotyk""",
    "gland": "gruczoł przysadk tarczyc trzustk nadnercz szyszynk gonad jajnik gland",
    "gene": "gen(?:y|em|ami|ów|u)?$ genotyp fenotyp allel chromosom \\w+zygot mutacj genes?$",
    "cell": """komórk neuron akson dendryt wypustk synaps receptor osłonk kolbk pęcherzyk cells?$
        \\w*receptor neuron junction disc""",
    "vessel": """naczyni tętnic żył aort zatok vessel arter vein sinus aorta ductus trunk capillar
        shunt anastomos cava$""",
    "valve": "zastawk valve",
    "tracing": "załam[ek] odstęp waves?$ qrs$ intervals?$",
    "system": "układ system circuit circulation krążeni",
    "layer": """warstw powłok błon[aąy] work?[ei] osierdzi layer membrane sac$ lining epithelium
        \\w+cardium""",
    "structure": """narząd organ(?:em|y|s)?$ struktur obszar ośrod[ek] płat kor[aąy]$ jądr
        bruzd szczelin rdze[nń] pień \\w*mózg \\w*wzgórz most komor przedsion mię[sś]
        przegrod jam[aąy]$ węz[eł] pęcz[ek] włókn nerw structure chamber ventricle atri[ua]
        sept[ua] muscle node bundle fib(?:er|re) region area space cavity depression opening
        groove sulc surface ridge cord tube nerve cent(?:er|re) notch fossa foramen
        móżdż hipokamp ciało$ kość$ płuc[oa]$ nerk[ai]$ wątrob jelit żołąd oskrzel[ea]$ krtań$
        otw[oó]r tchawic bone lung kidney liver lobe cortex nucleus bronch[iu]s?$
        spoidł twór$ clump""",
    "measure": """objętoś ciśnieni pojemnoś iloś częstoś odset[ek] różnic potencjał stężeni volume
        pressure amount rate$ output fraction force tension resistance difference quantity reserve
        \\w+load$ measure stretch$ duration""",
    "process": """proces faz[aąy] okres zjawisk reakcj odruch mechanizm transport process phase
        period cycle reflex mechanism contraction relaxation systole diastole""",
    "person": "osob[aąy] lekarz specjalist doctor physician specialist \\w+ologists?$",
    "idea": "teori koncepcj dziedzin nauk[aą] podejści nurt model hipotez theory study$ law$",
}
_SORTS = {sort: re.compile("|".join(nouns.split())) for sort, nouns in _NOUNS.items()}
_ENDINGS = {
    "disorder": re.compile(
        r"(?:[eu][mr]i[aą]|kardi[aą]|pati[aą]|pnoe|(?<!stom)osis|itis|cardia|pathy|xia|rmia)$"
    ),
    "method": re.compile(r"(?:grafi[aą]|metri[aą]|skopi[aą]|graphy|grams?|plasty|scopy|ectomy)$"),
    "substance": re.compile(r"(?:[eflmns][iy]n[aą]|[lmnrs]ins?)$"),
    "idea": re.compile(r"(?:logi[aą]|ology|etyk[aą])$"),
}
_ANATOMY = {"gland", "cell", "vessel", "valve", "layer", "structure"}
_AKIN = [{"structure", "layer"}, {"structure", "valve"}]
CONCRETE = _ANATOMY | {"substance", "gene", "system", "measure", "tracing"}
_BRAIN_MATTER = re.compile(r"(?:substancj|istot)\w (?:szar|biał|czarn)", re.I)
_NAMING = re.compile(r",? \(?(?:is |are )?(?:called|known|referred|termed|zwan|nazyw)[^_]*$")
_BEFORE_THE_NOUN = re.compile(
    r"to|jest|oznacza|inaczej|tak[aie]+|i|oraz|(?:rodzaj|typ|grup|częś|zestaw|form|odmian)\w*"
)
_A_CONDITION = re.compile(r"\bcondition (?:is )?(?:called|known as|referred to as) _")
_GENUS_WORDS = 4


def sort_of(definition: Definition) -> str:
    """Empty when nothing shows it."""
    is_cell = definition.statement.layout == Layout.CELL
    by_genus = "" if is_cell else _first_sort(genus_words(definition))
    # "A patent ductus arteriosus is a condition", whatever its name says.
    if by_genus in ("disorder", "person") and definition.meaning and not definition.is_entry:
        return by_genus
    if _A_CONDITION.search(definition.gapped):
        return "disorder"
    return sort_by_name(definition) or by_genus


def sort_by_name(definition: Definition) -> str:
    if _BRAIN_MATTER.match(definition.name):
        return "structure"
    # With no adjective they are the testes, not a nucleus.
    if definition.name.lower() == "jądra":
        return "gland"
    head = head_of(definition.name, definition.language)
    by_ending = (sort for sort, ending in _ENDINGS.items() if ending.search(head))
    return (
        _first_sort([head]) or next(by_ending, "") or _first_sort(definition.name.lower().split())
    )


def sort_of_noun(noun: str) -> str:
    return _first_sort([noun])


def genus_words(definition: Definition, most: int = _GENUS_WORDS) -> list[str]:
    """The words of a definition that are likeliest to say what sort of thing is meant."""
    before, _, after = definition.gapped.lower().partition(GAP)
    if naming := _NAMING.search(before):
        described = re.findall(r"\w+", before[: naming.start()])
        is_subject = re.match(r" (?:is|are) ", naming[0])
        return described[:most] if is_subject else described[::-1][:most]
    is_said = definition.meaning or re.match(r" (?:jest \w+(?:em|ą)\b|oznacza|refers)", after)
    words = re.findall(r"\w+", after)[: most + 1] if is_said else []
    return _up_to_the_noun(words) if definition.language == "pl" else words


def _up_to_the_noun(words: list[str]) -> list[str]:
    """What follows it is in the genitive: an "eksplozja fal mózgowych" is no part of the brain."""
    for place, word in enumerate(words):
        if not (
            _BEFORE_THE_NOUN.fullmatch(word)
            or is_adjective(word)
            or word.endswith(("y", "i", "ie"))
        ):
            return words[: place + 1]
    return words


def closeness(one: str, other: str) -> float:
    """On the scale of a distractor's likeness to its key."""
    if not one or not other:
        return -1.0 if one or other else 0.6
    return 2.5 if one == other else 0.5 if {one, other} in _AKIN else -3.0


def _first_sort(words: list[str]) -> str:
    return next((sort for word in words for sort, nouns in _SORTS.items() if nouns.match(word)), "")
