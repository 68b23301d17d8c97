# Only what differs from default.yaml, which already has j, k, g, G, /, n, N and the colon.
version: 1
up: [k, up, ctrl-y]
down: [j, down, ctrl-e]
page-up: [ctrl-u, ctrl-b, pageup]
page-down: [ctrl-d, ctrl-f, pagedown]
fold: [h, left]
unfold: [l, right]
open: [enter, "ctrl-]"]
back: [esc, ctrl-o]
copy: ["y", c]
mark-range: [V, ctrl-space]
# These make room for the keys above.
yaml: "Y"
logs: L
crossplane-logs: alt-l
delete: [delete, alt-d]
