#!/bin/sh
# Starts the stand-in for PostgreSQL's image. In an empty volume it makes POSTGRES_USER, and a database of that name.
set -eu
if [ ! -f "$PGDATA/PG_VERSION" ]; then
  printenv POSTGRES_PASSWORD >/tmp/password
  # The public image also sorts text as English, and not by its bytes.
  initdb --username="$POSTGRES_USER" --pwfile=/tmp/password --auth=scram-sha-256 \
    --encoding=UTF8 --locale=C --locale-provider=icu --icu-locale=en-US --no-sync
  rm /tmp/password
  echo "CREATE DATABASE \"$POSTGRES_USER\"" | postgres --single postgres
  echo "host all all all scram-sha-256" >>"$PGDATA/pg_hba.conf"
  echo "listen_addresses = '*'" >>"$PGDATA/postgresql.conf"
fi
exec "$@"
