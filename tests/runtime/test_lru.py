from rentier.platform.lru import LruCache


def cache_of(*words):
    cache = LruCache()
    for word in words:
        cache.put(word[0], word)
    return cache


def test_what_was_used_longest_ago_goes_first():
    cache = cache_of("ann", "bob", "cy", "di")
    assert (cache.get("a"), cache.get("z")) == ("ann", None)
    cache.put("b", "bo")
    assert cache.trim(2) == ["cy", "di"]
    assert list(cache.values()) == ["ann", "bo"]


def test_sizes_are_added_up_and_the_latest_stays_however_large_it_is():
    cache = cache_of("ann", "bob", "christabel")
    assert cache.trim(16, len) == []
    assert cache.trim(15, len) == ["ann"]
    assert cache.trim(1, len) == ["bob"]
    assert (cache.pop("c"), cache.pop("c")) == ("christabel", None)
