graph_library = []
