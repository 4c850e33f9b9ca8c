"""Run by the release's Python: lists a token's webhooks, after making one for each URL that is given."""

import sys

import grpc

from rentier.v1 import notice_pb2

address, token, *urls = sys.argv[1:]
with grpc.insecure_channel(address, [("grpc.enable_http_proxy", 0)]) as channel:

    def call(method, **fields):
        request = getattr(notice_pb2, f"{method}Request")(**fields).SerializeToString()
        stub = channel.unary_unary(f"/rentier.v1.NoticeService/{method}")
        answer = stub(request, timeout=60, metadata=[("authorization", f"Bearer {token}")])
        return getattr(notice_pb2, f"{method}Response").FromString(answer)

    for url in urls:
        call("CreateWebhook", url=url)
    for each in call("ListWebhooks").webhooks:
        print(each.webhook.webhook_id, each.webhook.url)
