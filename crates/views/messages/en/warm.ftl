clean-warm = Freed { $size } of warm trees. The next run builds from the start.
clean-warm-limit = Between runs, the warm trees of all your repositories take at most { $limit }.
clean-under-way = Removing trees
