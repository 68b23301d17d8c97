# The terminal's own palette, so that it suits light and dark backgrounds alike.
# A style is a colour, `on` a colour, and any of bold, dim, italic, underline and reverse.
version: 1
text: ""
good: green
warn: yellow
bad: red
dim: dim
accent: cyan
heading: bold
mark: red bold underline
border: dim
selected: reverse
badge: magenta bold reverse
key: cyan bold
marked: magenta bold
hit: reverse
current-hit: yellow bold underline reverse
yaml-key: cyan
yaml-value: ""
yaml-literal: magenta
