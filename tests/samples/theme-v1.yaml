version: 1
bad: "#d7005f bold"
selected: white on 24
