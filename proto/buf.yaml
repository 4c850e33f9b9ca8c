version: v2
lint:
  use: [STANDARD, COMMENT_MESSAGE, COMMENT_ENUM]
breaking:
  use: [FILE]
