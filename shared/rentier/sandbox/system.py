"""The operating system's files. Of /etc only what programs need is shown, since it also holds passwords and keys."""

import stat
from pathlib import Path

from rentier.sandbox.view import Route, entries_below, is_public, route_of, within

_SOFTWARE = tuple(map(Path, ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32", "/nix/store")))
# People keep settings and projects of their own in these.
_NOT_SOFTWARE = tuple(map(Path, ("/usr/src", "/usr/local/etc", "/usr/local/src", "/usr/local/var")))
_ADDED_BY_HAND = ("*", "local/*", "local/*/*")
_SETTINGS = (
    *("ld.so.cache", "ld.so.conf", "ld.so.conf.d", "ld-musl-*", "alternatives", "os-release", "localtime", "timezone"),
    *("locale.alias", "mime.types", "protocols", "services", "java*", "python3*", "perl", "crypto-policies"),
    *("ssl/certs", "ssl/cert.pem", "ssl/openssl.cnf", "ca-certificates", "pki/ca-trust", "pki/tls/certs", "pki/java"),
)
_PROCESSORS = Path("/sys/devices/system/cpu")


def is_software(path: Path) -> bool:
    """Whether it is a part of the system, which every sandbox shows."""
    return within(path, _SOFTWARE) and not within(path, _NOT_SOFTWARE)


def system_files() -> tuple[list[Route], set[Path]]:
    """What to show, and what to hide in it. In a sandbox that root has started, root's own files could be read."""
    settings = [path for pattern in _SETTINGS for path in Path("/etc").glob(pattern)]
    routes = [route for path in (*_SOFTWARE, _PROCESSORS, *settings) if (route := route_of(path))]
    inside = [entry for path in settings for entry in entries_below(path)]
    inside += ((path, path.lstat().st_mode) for pattern in _ADDED_BY_HAND for path in Path("/usr").glob(pattern))
    private = {path for path, mode in inside if not (stat.S_ISLNK(mode) or is_public(mode))}
    return [route for route in routes if is_public(route.end.stat().st_mode)], {*_NOT_SOFTWARE, *private}
