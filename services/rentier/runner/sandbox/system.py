"""The operating system's files. Of /etc only what programs need is shown, since it also holds passwords and keys."""

import stat
from pathlib import Path

from rentier.runner.sandbox.mounts import Route, entries_below, is_public, route_of, within

# Not all of /usr, since people keep settings and projects in such folders as /usr/local/etc and /usr/src.
_KINDS = ("bin", "sbin", "lib", "lib32", "lib64", "libx32", "libexec", "include", "share", "games")
_SOFTWARE = frozenset(
    [
        *(Path(top, kind) for top in ("/usr", "/usr/local") for kind in _KINDS),
        *map(Path, ("/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32", "/nix/store")),
    ]
)
_SETTINGS = (
    *("ld.so.cache", "ld.so.conf", "ld.so.conf.d", "ld-musl-*", "alternatives", "os-release", "localtime", "timezone"),
    *("locale.alias", "mime.types", "protocols", "services", "java*", "python3*", "perl", "crypto-policies"),
    *("ssl/certs", "ssl/cert.pem", "ssl/openssl.cnf", "ca-certificates", "pki/ca-trust", "pki/tls/certs", "pki/java"),
)
_PROCESSORS = Path("/sys/devices/system/cpu")


def is_software(path: Path) -> bool:
    """Whether it is a part of the system, which every sandbox shows."""
    return within(path, _SOFTWARE)


def system_files() -> tuple[list[Route], set[Path]]:
    """What to show, and what to hide in it. In a sandbox that root has started, root's own files could be read."""
    settings = [path for pattern in _SETTINGS for path in Path("/etc").glob(pattern)]
    routes = [route for path in (*_SOFTWARE, _PROCESSORS, *settings) if (route := route_of(path))]
    inside = [entry for path in settings for entry in entries_below(path)]
    inside += ((path, path.lstat().st_mode) for path in Path("/usr/local").glob("*/*") if is_software(path))
    private = {path for path, mode in inside if not (stat.S_ISLNK(mode) or is_public(mode))}
    return [route for route in routes if is_public(route.end.stat().st_mode)], private
