// Firefox is slow to start, so one process runs its share of every topic.
import "./address.test.mjs";
import "./agreement.test.mjs";
import "./choices.test.mjs";
import "./diff.test.mjs";
import "./extremes.test.mjs";
import "./flame.test.mjs";
import "./growth.test.mjs";
import "./slowest.test.mjs";
import "./tables.test.mjs";
