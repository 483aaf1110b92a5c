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
