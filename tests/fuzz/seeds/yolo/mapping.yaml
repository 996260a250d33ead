path: .
train: [images/a, b.txt]
val: ~
nc: 2
names: &n
  0: apple
  2: "a: b"
