// A bot that knows no rule: it buys and builds whenever that is offered, and otherwise takes the default.
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import * as grpc from "@grpc/grpc-js";
import { loadSync } from "@grpc/proto-loader";
import type { ProtoGrpcType as IdentityApi } from "./generated/identity";
import type { ProtoGrpcType as LobbyApi } from "./generated/lobby";
import type { ProtoGrpcType as PlayApi } from "./generated/play";
import type { PlayResponse__Output as Frame } from "./generated/rentier/v1/PlayResponse";
import type { Prompt__Output as Prompt } from "./generated/rentier/v1/Prompt";

function choose(prompt: Prompt) {
  return prompt.legal?.commands.find(({ kind }) => kind === "buy" || kind === "build") ?? prompt.defaultCommand;
}

const files = ["rentier/v1/play.proto", "rentier/v1/lobby.proto", "rentier/v1/identity.proto"];
const contract = loadSync(files, { includeDirs: [`${__dirname}/../../../proto`], defaults: true, oneofs: true });
const { v1 } = (grpc.loadPackageDefinition(contract) as unknown as PlayApi & LobbyApi & IdentityApi).rentier;

const server = process.env.RENTIER_SERVER || "127.0.0.1:7600";
// By default gRPC waits up to two minutes between attempts, which the game's clock would not.
const options = { "grpc.max_reconnect_backoff_ms": 1000, "grpc.enable_http_proxy": 0 };
const roots = process.env.RENTIER_TLS_CA_FILE ? readFileSync(process.env.RENTIER_TLS_CA_FILE) : null;
const security = roots || process.env.RENTIER_TLS ? grpc.credentials.createSsl(roots) : grpc.credentials.createInsecure();
const identity = new v1.IdentityService(server, security, options);
const lobby = new v1.LobbyService(server, security, options);
const table = new v1.PlayService(server, security, options);

let token = process.env.RENTIER_TOKEN ?? "";
const headers = () => grpc.Metadata.fromHttp2Headers({ authorization: `Bearer ${token}` });

// Renews the token at once, and again when half of its life has gone, but at least every hour.
function keepRenewing() {
  identity.renewToken({}, headers(), (error, renewal) => {
    if (error?.code === grpc.status.PERMISSION_DENIED) return; // its life is fixed
    token = renewal?.token ?? token;
    const leftMs = renewal ? Number(renewal.grant?.expiresMs) - Date.now() : 0;
    setTimeout(keepRenewing, Math.min(Math.max(leftMs / 2, 1000), 3_600_000)).unref();
  });
}

// Returns when the event is over. All that it does is safe to repeat.
async function play(game: string) {
  if (game) {
    const seat = { gameId: game, nonce: randomBytes(16) };
    await new Promise((done, fail) => lobby.joinGame(seat, headers(), (error) => (error ? fail(error) : done(null))));
  }
  const stream = table.play(headers());
  stream.write({ follow: { eventId: game } });
  for await (const frame of stream as AsyncIterable<Frame>) {
    for (const { gameId, over, position } of frame.updates) {
      if (over && position?.outcome) console.log(`${position.players[position.outcome.ranking[0]].name} won ${gameId}.`);
    }
    const actions = frame.prompts.map((p) => ({ gameId: p.gameId, promptId: p.id, commandId: p.commandId, command: choose(p) }));
    if (actions.length) stream.write({ actions });
  }
}

async function main() {
  keepRenewing();
  for (;;) {
    const used = token;
    try {
      return await play(process.argv[2] ?? "");
    } catch (error) {
      const { code, details } = error as grpc.ServiceError;
      if (code === grpc.status.UNAUTHENTICATED && token !== used) continue; // a stream ends with the token that opened it
      if (code !== grpc.status.UNAVAILABLE) throw error;
      console.error("The server does not answer; trying again.", details);
      await sleep(1000);
    }
  }
}

main().catch((error) => {
  console.error(error.details ?? error);
  process.exitCode = 1;
});
