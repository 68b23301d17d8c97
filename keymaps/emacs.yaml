# Only what differs from default.yaml.
version: 1
up: [ctrl-p, up]
down: [ctrl-n, down]
page-up: [alt-v, pageup]
page-down: [ctrl-v, pagedown]
top: [alt-<, home]
bottom: [alt->, end]
fold: [ctrl-b, left]
unfold: [ctrl-f, right]
back: [ctrl-g, esc]
filter: [ctrl-s, /]
search-previous: [ctrl-r, "N"]
palette: [alt-x, ":"]
copy: [alt-w, c]
undo: [ctrl-/, u]
# These make room for the keys above.
namespace: alt-n
reconcile: g
save: ctrl-w
