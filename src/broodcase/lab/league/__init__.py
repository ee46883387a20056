"""The league: it plays, varies what it tries, and keeps what wins. docs/league.md says how."""
