backends = {}
