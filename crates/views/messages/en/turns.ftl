awaits-turn = another run is landing on { $branch }, so this one waits its turn
