import com.google.protobuf.ByteString;
import io.grpc.*;
import io.grpc.stub.MetadataUtils;
import java.security.SecureRandom;
import rentier.v1.*;

/** A bot that knows no rule: it buys and builds whenever that is offered, and otherwise takes the default. */
public class Bot {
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

  public static void main(String[] arguments) throws InterruptedException {
    var headers = new Metadata();
    String token = System.getenv().getOrDefault("RENTIER_TOKEN", "");
    headers.put(Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER), "Bearer " + token);
    String server = System.getenv().getOrDefault("RENTIER_SERVER", "127.0.0.1:7600");
    ManagedChannel channel = Grpc.newChannelBuilder(server, InsecureChannelCredentials.create())
        .intercept(MetadataUtils.newAttachHeadersInterceptor(headers)).build();
    while (true) {
      try {
        play(channel, arguments.length > 0 ? arguments[0] : "");
        return;
      } catch (StatusException failure) {
        if (failure.getStatus().getCode() != Status.Code.UNAVAILABLE) {
          System.err.println(failure.getStatus().getDescription());
          System.exit(1);
        }
        System.err.println("The server does not answer; trying again.");
        // By default gRPC waits up to two minutes between attempts, which the game's clock would not.
        channel.resetConnectBackoff();
        Thread.sleep(1000);
      }
    }
  }
}
