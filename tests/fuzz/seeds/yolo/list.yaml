train: images
names:
- apple  # ripe
- null
