def test_talk_is_heard_by_all_or_by_one_side(duel):
    assert "Nobody has said" in duel.attempt("talk").err
    assert 'Red says: "Good luck"' in duel("talk Good luck")
    duel("talk --to-side 'Go left'")
    assert 'Red says to their side: "Go left"' in duel("talk")
    heard = duel("talk --profile blue")
    assert "Good luck" in heard
    assert "Go left" not in heard
    assert len(duel.json("talk")["entries"]) == 2
    assert "missing" in duel.refusal("talk --to-side")


def test_talk_is_erased_by_its_author_or_the_operator(duel):
    duel("talk Ring 555 0199")
    duel("talk Or 555 0100")
    first, second = (each["number"] for each in duel.json("talk")["entries"])
    assert "Only whoever said it" in duel.refusal(f"erase {first} --profile blue")
    assert f"Red erases what was said at event {first}." in duel(f"erase {first}")
    duel(f"erase {second} --as-operator --profile blue")
    assert f"operator erases what was said at event {second}." in duel("talk")
    assert "555" not in duel("talk")
