version: 1
fix: [f9, alt-f]
