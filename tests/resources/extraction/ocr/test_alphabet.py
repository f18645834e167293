from resources.extraction.ocr.alphabet import mend_letters, written_as


def test_a_foreign_character_is_the_letter_that_it_looks_like_or_none():
    assert [written_as(each) for each in "žšμ５à中"] == ["ż", "ś", "µ", "5", "a", ""]


def test_i_and_l_are_told_apart_by_their_neighbours():
    mended = mend_letters("lbuprofen, lnsulina, insuIina, lniany lek, lżej, 5 lbs, mIU, cTnI")
    assert mended == "Ibuprofen, Insulina, insulina, lniany lek, lżej, 5 lbs, mIU, cTnI"
