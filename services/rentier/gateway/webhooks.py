"""Makes, lists and deletes a caller's webhooks."""

from base64 import b64encode
from collections.abc import Callable, Sequence
from hashlib import sha256

from rentier.errors import ConflictError, ForbiddenError, LimitError, NotFoundError
from rentier.gateway.limits import require_short
from rentier.platform.clock import Clock
from rentier.platform.paging import page_of_list
from rentier.platform.peers import Accounts, Notifications
from rentier.platform.tokens import Identity
from rentier.v1 import account_service_pb2 as account
from rentier.v1 import notice_pb2 as api
from rentier.v1 import notification_service_pb2 as notification
from rentier.v1.identity_pb2 import ROLE_OPERATOR
from rentier.v1.webhook_pb2 import Webhook

MOST_URL_CHARS = 2000
# Each listed webhook costs a call to the owner of its partition.
_MOST_LISTED = 50
_SECRET_BYTES = 32


class WebhookCalls:
    def __init__(
        self, notifications: Notifications, accounts: Accounts, clock: Clock, random_bytes: Callable[[int], bytes]
    ) -> None:
        self._notifications, self._accounts = notifications, accounts
        self._clock, self._random_bytes = clock, random_bytes

    async def create(
        self, who: Identity, request: api.CreateWebhookRequest, wanted: notification.NoticeFilter
    ) -> api.CreateWebhookResponse:
        if who.game_id:  # or a program in the sandbox could reach any address through the server
            raise ForbiddenError("A token for one game cannot make a webhook.")
        require_short("A request id", request.request_id)
        if len(request.url) > MOST_URL_CHARS:
            raise LimitError(f"A webhook's URL has at most {MOST_URL_CHARS:,} characters.", "URL_LIMIT")
        name = f"{who.holder}\n{request.request_id or self._random_bytes(16).hex()}"
        asked = Webhook(
            webhook_id=sha256(name.encode()).hexdigest()[:24],
            url=request.url,
            kinds=wanted.kinds,
            player_id=wanted.player_id,
            event_id=wanted.event_id,
            owner=who.holder,
        )
        earlier = [webhook for webhook in await self._own(who) if webhook.webhook_id == asked.webhook_id]
        whole = earlier[0] if earlier else await self._completed(asked)
        _require_same(whole, asked)
        saving = account.SaveWebhookRequest(webhook=whole, maker=who.claims())
        stored = (await self._accounts.save_webhook(saving)).webhook
        _require_same(stored, asked)
        return api.CreateWebhookResponse(webhook=stored)

    async def page(self, who: Identity, request: api.ListWebhooksRequest) -> api.ListWebhooksResponse:
        size = min(request.page_size or _MOST_LISTED, _MOST_LISTED)
        paging = api.ListWebhooksRequest(page_size=size, page_token=request.page_token)
        webhooks, token = page_of_list(await self._visible_to(who), paging)
        response = api.ListWebhooksResponse(next_page_token=token)
        for webhook in webhooks:
            wanted = notification.GetDeliveriesRequest(webhook_id=webhook.webhook_id)
            answer = await self._notifications.get_deliveries(wanted)
            response.webhooks.add(webhook=webhook, deliveries=answer.deliveries).webhook.ClearField("secret")
        return response

    async def delete(self, who: Identity, webhook_id: str) -> None:
        if all(webhook.webhook_id != webhook_id for webhook in await self._visible_to(who)):
            raise NotFoundError(f"There is no webhook {webhook_id[:80]!r} that this token can see.")
        await self._accounts.drop_webhook(account.DropWebhookRequest(webhook_id=webhook_id))

    async def _completed(self, webhook: Webhook) -> Webhook:
        check = notification.CheckWebhookRequest(url=webhook.url, kinds=webhook.kinds)
        webhook.cursor, webhook.created_ms = (await self._notifications.check_webhook(check)).cursor, self._clock()
        webhook.secret = f"whsec_{b64encode(self._random_bytes(_SECRET_BYTES)).decode()}"
        return webhook

    async def _visible_to(self, who: Identity) -> Sequence[Webhook]:
        if who.role != ROLE_OPERATOR:
            return await self._own(who)
        return [webhook for webhook in await self._find("") if who.covers(webhook.event_id)]

    async def _own(self, who: Identity) -> Sequence[Webhook]:
        """An outside issuer's new token prolongs them, and the account service may not have heard of it yet."""
        if who.untraced:
            await self._accounts.note_tokens(account.NoteTokensRequest(tokens=[who.claims()]))
        return await self._find(who.holder)

    async def _find(self, owner: str) -> Sequence[Webhook]:
        found = await self._accounts.find_webhooks(account.FindWebhooksRequest(owner=owner))
        return [webhook for webhook in found.webhooks if webhook.expires_ms > self._clock()]


def _require_same(stored: Webhook, asked: Webhook) -> None:
    if _terms(stored) != _terms(asked):
        raise ConflictError("That request id has made a different webhook.", "REQUEST_ID_REUSED")


def _terms(webhook: Webhook) -> tuple[str, ...]:
    return webhook.url, webhook.event_id, webhook.player_id, *webhook.kinds
