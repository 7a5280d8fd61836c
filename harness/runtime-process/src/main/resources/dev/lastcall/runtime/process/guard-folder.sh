#!/bin/sh
# Removes a folder when the input closes. After a killed harness, its children may still be writing.
read -r _
for _ in 1 2 3; do
  rm -rf -- "$1" && break
  chmod -R u+rwx "$1"
  sleep 1
done
