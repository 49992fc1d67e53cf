// Code that is built without dwell.

#ifndef DWELL_TEST_E2E_PROGRAMS_SAMPLES_FOREIGN_H
#define DWELL_TEST_E2E_PROGRAMS_SAMPLES_FOREIGN_H

void foreignSleep(long Microseconds);

/// Both spend their CPU time in a function named `crunch`.
void foreignEncode(int Ms);
void foreignDecode(int Ms);

void foreignCall(void (*Body)(void));

/// Starts a thread that runs \p Body, if that is not null, and waits for it.
void foreignThread(void (*Body)(void));

#endif // DWELL_TEST_E2E_PROGRAMS_SAMPLES_FOREIGN_H
