version: v2
lint:
  use: [STANDARD, COMMENT_MESSAGE, COMMENT_ENUM]
  # The gateway checks who asks, and then passes many a message on as it is.
  except: [RPC_REQUEST_RESPONSE_UNIQUE]
  ignore_only:
    # Follow sends the same frames as Play.
    RPC_RESPONSE_STANDARD_NAME: [rentier/v1/play.proto]
breaking:
  use: [FILE]
