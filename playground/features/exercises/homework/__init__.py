"""A homework set: an exercise for each student, with solutions, a key and a Moodle quiz."""
