from starledger.app.reading.recent import Recent


def kept(cache):
    return "".join(key for key in "abcd" if cache.get(key))


def test_the_oldest_leave_until_the_rest_fit_and_the_newest_stays():
    cache = Recent(5, weigh=len)
    for key, value in (("a", "xx"), ("b", "xx"), ("a", "x"), ("c", "xx")):
        cache.put(key, value)
    assert (kept(cache), cache.get("a")) == ("abc", "x")
    cache.put("d", "x")
    assert kept(cache) == "acd"
    cache.forget("c")
    cache.put("b", "xxx")
    assert kept(cache) == "abd"
    cache.put("c", "xxxxxx")
    assert kept(cache) == "c"
