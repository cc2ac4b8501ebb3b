#!/bin/sh
# Runs $HUBWARD_TEST_PROGRAM with $HUBWARD_TEST_ETC for /etc, in a mount namespace of its own.
exec unshare --map-root-user --mount sh -c \
  'mount --bind "$HUBWARD_TEST_ETC" /etc && exec "$HUBWARD_TEST_PROGRAM" "$@"' sh "$@"
