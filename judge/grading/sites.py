"""How course sites name the files in a download."""

import re

# A folder, or the start of a file's name. Moodle's default group has no id.
MOODLE = re.compile(
    r"(?P<name>.+?)(_(?P<id>\d+))?_assignsubmission_(?P<kind>[a-z0-9]+)(_(?P<file>.*))?", re.DOTALL
)
# After the user's id comes the file's. Under anonymous grading there is no name.
CANVAS = re.compile(
    r"((?P<name>.+?)_)??(?P<late>(LATE|late)_)?(?P<id>(?(name)\d+|anon_[A-Za-z0-9]+))"
    r"_(\d+_(?P<file>.+)|(?P<kind>text|link)\.html)",
    re.DOTALL,
)
