"""The commands that give games for use elsewhere: as tables, statistics, a report or a feed."""
