import com.google.protobuf.ByteString;
import io.grpc.*;
import io.grpc.stub.MetadataUtils;
import java.io.File;
import java.io.IOException;
import java.security.SecureRandom;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import rentier.v1.*;

/** A bot that knows no rule: it buys and builds whenever that is offered, and otherwise takes the default. */
public class Bot {
  static volatile String token = setting("RENTIER_TOKEN");

  static Command choose(Prompt prompt) {
    return prompt.getLegal().getCommandsList().stream()
        .filter(command -> command.hasBuy() || command.hasBuild())
        .findFirst().orElse(prompt.getDefaultCommand());
  }

  /** Returns when the event is over. All that it does is safe to repeat. */
  static void play(Channel channel, String game) throws StatusException, InterruptedException {
    if (!game.isEmpty()) {
      var nonce = ByteString.copyFrom(new SecureRandom().generateSeed(16));
      var seat = JoinGameRequest.newBuilder().setGameId(game).setNonce(nonce);
      LobbyServiceGrpc.newBlockingV2Stub(channel).joinGame(seat.build());
    }
    var stream = PlayServiceGrpc.newBlockingV2Stub(channel).play();
    stream.write(PlayRequest.newBuilder().setFollow(FollowRequest.newBuilder().setEventId(game)).build());
    for (PlayResponse frame; (frame = stream.read()) != null; ) {
      for (GameUpdate update : frame.getUpdatesList()) {
        Position board = update.getPosition();
        if (update.getOver() && board.hasOutcome()) {
          String winner = board.getPlayers(board.getOutcome().getRanking(0)).getName();
          System.out.println(winner + " won " + update.getGameId() + ".");
        }
      }
      for (Prompt prompt : frame.getPromptsList()) {
        var action = Action.newBuilder().setGameId(prompt.getGameId()).setPromptId(prompt.getId())
            .setCommandId(prompt.getCommandId()).setCommand(choose(prompt));
        stream.write(PlayRequest.newBuilder().addActions(action).build());
      }
    }
  }

  static String setting(String name) {
    return System.getenv().getOrDefault(name, "");
  }

  static Channel signedIn(Channel channel) {
    var headers = new Metadata();
    headers.put(Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER), "Bearer " + token);
    return ClientInterceptors.intercept(channel, MetadataUtils.newAttachHeadersInterceptor(headers));
  }

  /** Renews the token at once, and again when half of its life has gone, but at least every hour. */
  static void keepRenewing(Channel channel) {
    long leftMs = 0;
    try {
      var identity = IdentityServiceGrpc.newBlockingV2Stub(signedIn(channel));
      var renewal = identity.renewToken(RenewTokenRequest.getDefaultInstance());
      token = renewal.getToken();
      leftMs = renewal.getGrant().getExpiresMs() - System.currentTimeMillis();
    } catch (StatusException failure) {
      if (failure.getStatus().getCode() == Status.Code.PERMISSION_DENIED) return; // its life is fixed
    }
    long waitMs = Math.min(Math.max(leftMs / 2, 1000), 3_600_000);
    CompletableFuture.delayedExecutor(waitMs, TimeUnit.MILLISECONDS).execute(() -> keepRenewing(channel));
  }

  static ManagedChannel connect() throws IOException {
    String server = setting("RENTIER_SERVER"), caFile = setting("RENTIER_TLS_CA_FILE");
    var security = InsecureChannelCredentials.create();
    if (!caFile.isEmpty()) security = TlsChannelCredentials.newBuilder().trustManager(new File(caFile)).build();
    else if (!setting("RENTIER_TLS").isEmpty()) security = TlsChannelCredentials.create();
    return Grpc.newChannelBuilder(server.isEmpty() ? "127.0.0.1:7600" : server, security).build();
  }

  public static void main(String[] arguments) throws IOException, InterruptedException {
    ManagedChannel channel = connect();
    CompletableFuture.runAsync(() -> keepRenewing(channel));
    while (true) {
      String used = token;
      try {
        play(signedIn(channel), arguments.length > 0 ? arguments[0] : "");
        return;
      } catch (StatusException failure) {
        Status status = failure.getStatus();
        // A stream ends with the token that opened it.
        if (status.getCode() == Status.Code.UNAUTHENTICATED && !token.equals(used)) continue;
        if (status.getCode() != Status.Code.UNAVAILABLE) {
          System.err.println(status.getDescription());
          System.exit(1);
        }
        System.err.println("The server does not answer; trying again. "
            + Objects.requireNonNullElse(status.getCause(), status.getDescription()));
        // By default gRPC waits up to two minutes between attempts, which the game's clock would not.
        channel.resetConnectBackoff();
        Thread.sleep(1000);
      }
    }
  }
}
