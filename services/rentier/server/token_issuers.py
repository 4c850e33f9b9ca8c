"""Sets up the checking of tokens: the server's own, and an outside issuer's if one is configured."""

from rentier.platform.clock import system_clock
from rentier.platform.rpc.credentials import Credentials
from rentier.platform.settings import Settings
from rentier.platform.tokens import Tokens
from rentier.platform.tokens.key_sources import key_source
from rentier.platform.tokens.outside import OutsideIssuer


def load_tokens(settings: Settings) -> Tokens:
    issuer = None
    if settings.issuer and settings.issuer_audience and settings.issuer_keys:
        issuer = OutsideIssuer(settings.issuer, settings.issuer_audience, key_source(settings.issuer_keys))
    return Tokens(Credentials(settings.secret_path).secret, system_clock, issuer)
