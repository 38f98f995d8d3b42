"""What the umpire can do under any rule set. All of it is logged, and can be undone."""
