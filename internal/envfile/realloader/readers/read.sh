# For each file: KEY=value words, then "read" or "failed", each ended by a NUL.
compgen -e >before
known=" $(<before) "
known=${known//$'\n'/ }
for ((number = 0; number < $1; number++)); do
  if (
    set -a --
    . "./$number.env" >/dev/null 2>errors </dev/null && [[ ! -s errors ]] || exit
    set +a
    compgen -e >after
    while read -r name; do
      [[ $known == *" $name "* ]] || printf '%s=%s\0' "$name" "${!name}"
    done <after
  ); then printf 'read\0'; else printf 'failed\0'; fi
done
