# make bench-recordings; it needs 1 GB of room in $TMPDIR
EXTRA_PROGRAMS += bench/recordings/run
bench_recordings_run_LDADD = libtestsupport.a $(session_libs) $(control_libs) $(screen_libs)

BENCHMARKS += bench-recordings
bench-recordings: $(bin_PROGRAMS) $(noinst_PROGRAMS) bench/recordings/run$(EXEEXT)
	@bench/recordings/run
