-- A history as 4284b3c wrote it, at schema version 2, with earlier dates and one source cut short.
PRAGMA application_id = 1112163399;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE attempts (
            id INTEGER PRIMARY KEY, time REAL NOT NULL, name TEXT NOT NULL, problem TEXT NOT NULL,
            file TEXT NOT NULL, source BLOB NOT NULL, language TEXT, python TEXT,
            contest INTEGER REFERENCES contests, label TEXT, site TEXT,
            verdict TEXT, failed_case TEXT, points TEXT);
INSERT INTO "attempts" VALUES(1,1.69875960494321346285e+09,'red','morse','one.py',X'7072696E742831290A',NULL,NULL,1,'A',NULL,'WA','sample/1',NULL);
INSERT INTO "attempts" VALUES(2,1.6987596069356055259e+09,'red','morse','morse.py',X'7072696E742832290A',NULL,NULL,1,'A',NULL,'AC',NULL,NULL);
INSERT INTO "attempts" VALUES(3,1.69875961229294300085e+09,'blue','boole','b.py',X'7072696E7428223F22290A',NULL,NULL,1,'B',NULL,'WA','sample/1',NULL);
INSERT INTO "attempts" VALUES(4,1.69875961848789787294e+09,'blue','baudot','one.py',X'7072696E742831290A',NULL,NULL,2,'A',NULL,'WA','sample/1','{"score": 0.0, "max_score": 100.0, "subtasks": [], "adds_up": false}');
CREATE TABLE contests (
            id INTEGER PRIMARY KEY, starts REAL NOT NULL, ends REAL NOT NULL,
            penalty INTEGER NOT NULL, scoring TEXT NOT NULL DEFAULT 'icpc');
INSERT INTO "contests" VALUES(1,1.69875960356509447101e+09,1.69875961464359569548e+09,20,'icpc');
INSERT INTO "contests" VALUES(2,1.69875961655573296548e+09,1.69875962086052680012e+09,0,'ioi');
CREATE TABLE participants (
            contest INTEGER NOT NULL REFERENCES contests, name TEXT NOT NULL,
            PRIMARY KEY (contest, name));
INSERT INTO "participants" VALUES(1,'red');
INSERT INTO "participants" VALUES(1,'blue');
CREATE TABLE problems (
            contest INTEGER NOT NULL REFERENCES contests, label TEXT NOT NULL, name TEXT NOT NULL,
            location TEXT NOT NULL, time_limit REAL NOT NULL, max_score REAL, PRIMARY KEY (contest, label));
INSERT INTO "problems" VALUES(1,'A','morse','bundled:morse',1.0,NULL);
INSERT INTO "problems" VALUES(1,'B','boole','bundled:boole',1.0,NULL);
INSERT INTO "problems" VALUES(2,'A','baudot','bundled:baudot',1.0,100.0);
COMMIT;
