"""Words alone against words and meaning, with a real embedding model. See docs/search.md."""

import argparse

from tests.benchmarks import harness, retrieval  # isort: split

from django.conf import settings

from resources.index.embedding import request_embedding
from resources.models import Document
from resources.search.finding import search
from tests.support.people import run_queued_jobs

# Model-labelled: a Polish question, and words that a passage which answers it must hold.
CARDIOLOGY = [
    ("Co to jest zawał serca?", "myocardial infarction"),
    ("Gdzie w klatce piersiowej leży serce?", "mediastinum"),
    ("Ile waży serce dorosłego człowieka?", "grams"),
    ("Z jakich warstw zbudowane jest osierdzie?", "serous pericardium"),
    ("Co się dzieje, gdy w worku osierdziowym gromadzi się płyn?", "tamponade"),
    ("Która zastawka oddziela lewy przedsionek od lewej komory?", "mitral"),
    ("Do czego służą struny ścięgniste i mięśnie brodawkowate?", "chordae tendineae"),
    ("Które tętnice zaopatrują mięsień sercowy w krew?", "coronary arter"),
    ("Dokąd odpływa krew żylna ze ściany serca?", "coronary sinus"),
    ("Co jest naturalnym rozrusznikiem serca?", "sa node"),
    ("Co oznacza załamek P w zapisie EKG?", "p wave"),
    ("Skąd biorą się tony serca?", "heart sound"),
    ("Czym jest szmer nad sercem?", "murmur"),
    ("Jak oblicza się pojemność minutową serca?", "cardiac output"),
    ("Co to jest frakcja wyrzutowa?", "ejection fraction"),
    ("Jak nazywa się zbyt wolna czynność serca?", "bradycardia"),
    ("Jak kofeina i nikotyna wpływają na tętno?", "caffeine"),
    ("Jak hormony tarczycy działają na serce?", "thyroid"),
    ("Czym jest obciążenie następcze?", "afterload"),
    ("Kiedy u zarodka zaczyna bić serce?", "fertilization"),
    ("Jaką rolę pełnią jony wapnia w skurczu?", "calcium"),
    ("Na czym polega pomostowanie tętnic wieńcowych?", "bypass"),
    ("Jak wykonuje się uciśnięcia klatki piersiowej przy reanimacji?", "cpr"),
    ("Jakie są wrodzone wady przegrody serca?", "foramen ovale"),
]


def embed_everything():
    request_embedding()
    run_queued_jobs()
    if Document.objects.exclude(embedded_with=settings.WOLFMED_EMBEDDING_MODEL).exists():
        raise SystemExit("The passages could not be embedded. Is the server running?")


def give_up(line):
    raise SystemExit(line)


def report_cardiology(book, name, **options):
    found = 0
    for question, words in CARDIOLOGY:
        hits = search([book], question, limit=5, log=give_up, **options)
        found += any(words in hit.passage.text.lower() for hit in hits)
    print(f"Polish questions on cardiology.pdf, {name}: {found} of {len(CARDIOLOGY)} in the top 5")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("url")
    parser.add_argument("--every", type=int, default=1, help="ask only every Nth question")
    options = parser.parse_args()
    settings.WOLFMED_EMBEDDING_MODEL = options.model
    settings.WOLFMED_EMBEDDING_BASE_URL = options.url
    book = retrieval.imported(harness.sample("textbook/cardiology.pdf"))
    corpus = retrieval.import_corpus(titled=True)
    embed_everything()
    report_cardiology(book, "words alone", by_meaning=False)
    report_cardiology(book, "words and meaning")
    halves = [half[:: options.every] for half in retrieval.question_halves()]
    retrieval.report("words alone", *corpus, halves, by_meaning=False)
    retrieval.report("words and meaning", *corpus, halves, log=give_up)


if __name__ == "__main__":
    main()
