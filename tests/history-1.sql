-- A history as schema version 1 stores it. Every later release must open this whole.
PRAGMA application_id = 1112163399;
PRAGMA user_version = 1;
CREATE TABLE contests (
    id INTEGER PRIMARY KEY, starts REAL NOT NULL, ends REAL NOT NULL, penalty INTEGER NOT NULL);
CREATE TABLE participants (
    contest INTEGER NOT NULL REFERENCES contests, name TEXT NOT NULL, PRIMARY KEY (contest, name));
CREATE TABLE problems (
    contest INTEGER NOT NULL REFERENCES contests, label TEXT NOT NULL, name TEXT NOT NULL,
    location TEXT NOT NULL, time_limit REAL NOT NULL, PRIMARY KEY (contest, label));
CREATE TABLE attempts (
    id INTEGER PRIMARY KEY, time REAL NOT NULL, name TEXT NOT NULL, problem TEXT NOT NULL,
    file TEXT NOT NULL, source BLOB NOT NULL, language TEXT, python TEXT,
    contest INTEGER REFERENCES contests, label TEXT, site TEXT, verdict TEXT, failed_case TEXT);
INSERT INTO contests VALUES (1, 1000, 4600, 20);
INSERT INTO participants VALUES (1, 'red'), (1, 'blue');
INSERT INTO problems VALUES (1, 'A', 'morse', 'bundled:morse', 1);
INSERT INTO attempts VALUES
    (1, 1030, 'red', 'morse', 'a.py', CAST('print(1)' || char(10) AS BLOB), NULL, NULL, 1, 'A', NULL, 'WA', 'sample/1'),
    (2, 1150, 'red', 'morse', 'a.py', CAST('print(2)' || char(10) AS BLOB), NULL, NULL, 1, 'A', NULL, 'AC', NULL),
    (3, 9000, 'blue', 'hello', 'b.c', x'', NULL, NULL, NULL, NULL, 'kattis', 'TLE', NULL);
