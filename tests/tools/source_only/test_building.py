import pytest

from tests.support.documents import passages_from
from tests.tools.source_only.support import by_key, cards, passage, questions
from tools.source_only.language import polish
from tools.source_only.summary import outline_of

URINE = """\
- Oliguria (skąpomocz) – wydalanie poniżej 500 ml moczu na dobę
- Nykturia – oddawanie moczu w nocy
- **Dyzuria**: bolesne oddawanie moczu
- Glikozuria = obecność cukru w moczu
"""
DISORDERS = (
    "Dysfagia to utrudnione połykanie pokarmów stałych. "
    "Afazja to utrata mowy po udarze mózgu. "
    "Ataksja to brak zborności ruchów kończyn. "
    "Apraksja to niezdolność wykonania wyuczonych czynności. "
)


def test_entries_are_asked_with_their_neighbours_as_wrong_answers():
    made = by_key(passage(URINE))
    assert set(made) == {"Oliguria", "Nykturia", "Dyzuria", "Glikozuria"}
    assert made["Oliguria"].stem == "_____ – wydalanie poniżej 500 ml moczu na dobę"
    assert all(
        set(each.options) == set(made) and each.quote in each.passage.text for each in made.values()
    )


def test_the_pool_lends_wrong_answers_but_is_not_asked_about():
    first, rest = URINE.split("\n", 1)
    (made,) = questions(passage(first), pool=[passage(rest, position=1)])
    assert made.options[made.key] == "Oliguria" and "Nykturia" in made.options


def test_an_alias_is_no_wrong_answer():
    text = URINE + "- Skąpomocz – zbyt mało moczu"
    assert "Skąpomocz" not in by_key(passage(text))["Oliguria"].options


def test_a_wrong_answer_is_of_the_keys_sort():
    text = (
        "Stenosis is a condition in which a valve becomes narrow and stiff. "
        "Angioplasty is a procedure in which a balloon widens an artery. "
        "Acidosis is a condition in which blood holds excess hydrogen ions. "
        "Anaemia is a disorder in which blood carries too little oxygen."
    )
    made = by_key(passage(text, language="en"), option_count=3)
    assert set(made["Stenosis"].options) == {"Stenosis", "Acidosis", "Anaemia"}
    assert "Angioplasty" not in made


def test_a_whole_is_no_wrong_answer_to_what_its_part_does():
    text = (
        "Układ autonomiczny (ang. autonomic) składa się z układu współczulnego i nerwu błędnego. "
        "Układ współczulny (ang. sympathetic) przygotowuje organizm do walki lub ucieczki. "
        "Układ somatyczny (ang. somatic) steruje świadomymi ruchami mięśni szkieletowych."
    )
    made = by_key(passage(text), option_count=2)["Układ współczulny"]
    assert made.options == ("Układ współczulny", "Układ somatyczny")
    assert "Układ współczulny" not in by_key(passage(text), option_count=3)


def test_wrong_answers_take_the_case_of_the_gap():
    text = DISORDERS + "Niemożność rozpoznawania znanych przedmiotów nazywamy agnozją."
    made = by_key(passage(text))["agnozją"]
    assert made.stem.endswith("nazywamy _____.")
    assert set(made.options[1:]) < {"dysfagią", "afazją", "ataksją", "apraksją"}


@pytest.mark.parametrize(
    ("name", "inflected"),
    [
        ("płat czołowy", "płatem czołowym"),
        ("lewa komora", "lewą komorą"),
        ("ośrodek Broki", "ośrodkiem Broki"),
        ("ciało migdałowate", "ciałem migdałowatym"),
        ("komórki glejowe", "komórkami glejowymi"),
        ("śródmózgowie", "śródmózgowiem"),
        ("węzeł zatokowy", ""),
    ],
)
def test_a_name_is_declined_only_when_its_spelling_settles_it(name, inflected):
    assert polish.instrumental_of(name) == inflected


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("pl", "Jest on największym gruczołem ciała i waży około 1500 g."),
        ("pl", "Te komórki to główne źródło insuliny w trzustce."),
        ("pl", "Prowadzi to do ciężkiego niedotlenienia tkanek obwodowych."),
        ("pl", "Nefron to jednostka nerki pokazana na rycinie obok."),
        ("pl", "Mocznica to mocznica wywołana ciężką chorobą nerek."),
        ("pl", "Dawka maksymalna wynosi 4 g na dobę."),
        ("pl", "Chora ważyła średnio 48 kg."),
        ("pl", "Nefron to podstawowa jednostka czynnościowa nerki, złożona z"),
        ("pl", "W Polsce częstość dystymii wynosi około 0,6%."),
        ("pl", "- fobia: lęk przed rzeczą, panika: nagły lęk, agorafobia: lęk przed tłumem"),
        ("en", "This volume is known as the stroke volume."),
        ("en", "It usually lasts about 100 ms."),
    ],
)
def test_what_leans_on_a_neighbour_or_states_no_fact_is_not_asked(language, text):
    assert cards(passage(text, language=language, page=3)) == {}


def test_a_dose_is_shown_under_its_drug_and_its_patient():
    text = "- Paracetamol\n  - dawka: 15 mg/kg\n- Ibuprofen:\n  - dawka: 10 mg/kg"
    assert cards(passage(text, heading="Dzieci")) == {
        "[Dzieci › Paracetamol] Dawka: _____": "15 mg/kg",
        "[Dzieci › Ibuprofen] Dawka: _____": "10 mg/kg",
    }


def test_a_dose_cut_off_from_its_drug_is_not_asked():
    first = passage("- Paracetamol:\n  - lek przeciwbólowy", heading="Leki")
    assert cards(first, passage("- dawka: 15 mg/kg", heading="Leki", position=1)) == {}


@pytest.mark.parametrize(
    "above",
    [
        "- Furosemid – diuretyk pętlowy\n- dawka",
        "- Paracetamol\n- Dzieci\n- dawka",
        "- Paracetamol\n- Lek przeciwbólowy\n- dawka",
        "- Adrenalina\n- Anafilaksja",
        "- Adrenalina\n- w anafilaksji: 0,5 mg\n- Paracetamol\n- Dawka dobowa",
        "## Dzieci\n- Dawka dobowa",
    ],
)
def test_a_dose_whose_drug_or_patient_is_in_doubt_is_not_asked(above):
    assert "40 mg" not in cards(passage(f"{above}: 40 mg", heading="Leki")).values()


def test_a_sentence_in_which_to_is_a_pronoun_defines_nothing():
    assert cards(passage("Spróbujmy to wyjaśnić na przykładzie dwóch chorych osób.")) == {}


@pytest.mark.parametrize(
    "text",
    [
        "Kości ucha to młoteczek (łac. malleus), kowadełko kostne (łac. incus) i strzemiączko.",
        "Tam leży nerw błędny (ang. vagus), zawiadujący pracą serca oraz jelit.",
        "Często popełniamy groźny błąd zwany polipragmazją.",
        "Powikłania późne (ang. late) to m.in. zrosty jelit oraz przepukliny brzuszne.",
        "Cukrzyca: historia Anny\n\nAnna zachorowała wcześnie.",
    ],
)
def test_a_list_a_remark_or_a_title_is_not_taken_for_a_meaning(text):
    assert cards(passage(text, page=3)) == {}


def test_a_term_mentioned_in_passing_is_asked_by_its_apposition():
    text = "Są też halucynacje słuchowe (ang. voices), czyli obce głosy słyszane mimo braku bodźca."
    assert cards(passage(text)) == {
        "Co to są halucynacje słuchowe?": "Obce głosy słyszane mimo braku bodźca"
    }


def test_an_entry_takes_no_wrong_answer_from_a_list_of_other_things():
    drugs = passage("- Furosemid – diuretyk pętlowy", heading="Leki", position=1)
    signs = passage("- Świst – dźwięk przy wydechu\n- Stridor – dźwięk z krtani", heading="Płuca")
    assert by_key(signs, drugs, option_count=3) == {}
    assert set(by_key(signs, drugs, option_count=2)["Stridor"].options) == {"Stridor", "Świst"}


def test_two_questions_do_not_give_each_other_away():
    text = (
        "Tachycardia is a condition in which the resting rate is above 100 bpm. "
        "Acidosis is a condition in which blood holds excess hydrogen ions. "
        "Adult tachycardia is defined as a pulse above 100 bpm."
    )
    made = by_key(passage(text, language="en"), option_count=2)
    assert len({"Tachycardia", "100 bpm"} & set(made)) == 1


@pytest.mark.parametrize(("heading", "asked"), [("Relaks", {"Hipnoza"}), ("Wprowadzenie", set())])
def test_an_abstract_term_takes_no_wrong_answer_from_the_next_chapter(heading, asked):
    first = passage("Hipnoza (ang. hypnosis) to stan skrajnego skupienia uwagi.", page=1)
    text = "Medytacja (ang. meditation) to ćwiczenie spokojnego oddechu."
    second = passage(text, heading=heading, position=1, page=2)
    assert set(by_key(first, pool=[first, second], option_count=2)) == asked


def test_a_cell_that_another_row_also_holds_is_not_asked():
    rows = "| Morfina | ból |\n| Ibuprofen | ból, gorączka |\n| Furosemid | obrzęki |"
    table = passage(f"| Lek | Wskazania |\n|---|---|\n{rows}")
    assert set(by_key(table, option_count=2)) == {"Ibuprofen", "Furosemid"}


def test_a_stem_does_not_spell_its_answer_out_in_two_words():
    assert cards(passage("Nadnercza to małe gruczoły leżące tuż nad nerkami.")) == {}


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("pl", "Przegroda międzykomorowa to gruba przegroda dzieląca obie komory serca."),
        ("en", "The gastric area is a region where gastric pain is usually felt."),
    ],
)
def test_a_stem_does_not_spell_its_answer_out_by_a_root_or_a_synonym(language, text):
    assert cards(passage(text, language=language)) == {}


@pytest.mark.parametrize(
    ("rival", "is_asked"),
    [
        ("Deep inhalation is a process in which many muscles strain hard.", True),
        ("Deep exhalation is a process in which many muscles strain hard.", False),
        ("A brief phase of deep sleep with almost no airflow is called the pause.", True),
        ("A brief phase of expiration with almost no airflow is called the pause.", False),
    ],
)
def test_a_kind_or_a_phase_of_the_key_is_no_wrong_answer(rival, is_asked):
    key = "Expiration, or exhalation, is a process in which stretched lungs recoil passively."
    made = by_key(passage(f"{key} {rival}", language="en"), option_count=2)
    assert ("Expiration" in made) == is_asked


def test_a_gap_with_two_fillings_is_not_asked():
    assert cards(passage("- Heparyna: 5000 IU\n- Heparyna: 7500 IU")) == {}


def test_a_table_row_is_read_with_its_column():
    table = "| Lek | Dawka | Odtrutka |\n|---|---|---|\n| Morfina | 10 mg | nalokson |"
    assert cards(passage(table)) == {"Morfina – odtrutka": "Nalokson"}
    assert cards(passage("| Lek | Dawka |\n| Morfina | 10 mg |")) == {
        "Morfina – dawka: _____": "10 mg"
    }


def test_a_table_continued_without_its_header_is_not_read():
    first = passage("| Lek | Odtrutka |", page=1)
    rest = passage("| Morfina | nalokson |\n| Heparyna | protamina |", position=1, page=2)
    assert cards(first, rest) == {}


def test_a_row_is_not_taken_for_a_missing_header():
    table = "| Krążeniowe | nadciśnienie, zawał |\n| Oddechowe | astma, alergie |"
    assert cards(passage(table, page=1)) == {}


def wrong_quantities(text, key):
    made = (by_key(passage(text), seed=seed)[key] for seed in range(20))
    return {option for question in made for option in question.options[1:]}


def test_a_wrong_quantity_is_never_given_for_the_same_fact():
    fact = "Dawka nasycająca leku Alfa wynosi 50 mg."
    assert "60 mg" in wrong_quantities(fact, "50 mg")
    both = f"{fact} U otyłych dawka nasycająca leku Alfa wynosi 60 mg."
    assert "60 mg" not in wrong_quantities(both, "50 mg")


def test_wrong_quantities_keep_the_form_and_the_bounds_of_the_key():
    assert wrong_quantities("- Saturacja: 95–100%", "95–100%") == {"85–90%", "75–80%", "65–70%"}
    assert wrong_quantities("Opóźnienie w węźle wynosi 0,1 s.", "0,1 s") == {
        "0,2 s",
        "0,3 s",
        "0,4 s",
    }
    hours = wrong_quantities("Pozycję chorego zmienia się co 3 godziny.", "3 godziny")
    assert {"2 godziny", "5 godzin"} <= hours and "1 godziny" not in hours


def test_a_definition_makes_a_card_in_its_own_language():
    assert cards(passage(DISORDERS))["Co to jest afazja?"] == "Utrata mowy po udarze mózgu"
    text = "The alveoli are the tiny air sacs where gases are exchanged."
    assert cards(passage(text, language="en")) == {
        "What are the alveoli?": "The tiny air sacs where gases are exchanged"
    }


@pytest.mark.parametrize(
    "text",
    [
        "1. Wskaż zdanie błędne:\nA. Dawka morfiny wynosi 900 mg.\nB. Afazja to utrata wzroku po"
        " urazie oka.\nC. Dawka tramadolu wynosi 50 mg.\nOdp.: A",
        "- Morfina: [?] mg lub 10 mg",
        "| Lek | Dawka |\n|---|---|\n| Morfina | [?] lub 10 mg |",
        "~~Dawka morfiny wynosi 900 mg.~~ Koniec",
    ],
)
def test_an_option_or_an_unsure_or_struck_quantity_states_nothing(text):
    found = passages_from(text)
    assert cards(*found) == {}
    assert not outline_of(found, words=100).citations


def test_a_summary_draws_on_each_file_and_leaves_out_what_cannot_stand_alone():
    other = passage(
        "Jest on bardzo ważny dla pracy nerki. Nefron to jednostka czynnościowa nerki.\n\n"
        "Dawka dobowa wynosi zwykle 40 mg.",
        uri="note://b",
    )
    quotes = [each.quote for each in outline_of([passage(DISORDERS), other], words=100).citations]
    assert quotes[0].startswith("Dysfagia")
    assert quotes[4:] == ["Nefron to jednostka czynnościowa nerki."]


def test_a_summary_is_an_outline_that_keeps_its_headings_and_short_lists():
    text = (
        "## Paracetamol\n- Maksymalna dawka dobowa: 4 g\n\n"
        "## Ibuprofen\nNie wolno:\na) łączyć z warfaryną\nb) podawać we wrzodach"
    )
    assert outline_of(passages_from(text), words=100).plain == (
        "### Paracetamol\n\n- Maksymalna dawka dobowa: 4 g [1]\n\n"
        "### Ibuprofen\n\n- Nie wolno\n  - łączyć z warfaryną; podawać we wrzodach [2]"
    )
