# make bench-pictures [SCREENS=folder] [CHAFA=program]
EXTRA_PROGRAMS += bench/pictures/judge
bench_pictures_judge_SOURCES = bench/pictures/judge.c
bench_pictures_judge_LDADD = libpicturetest.a $(picture_libs)
EXTRA_DIST += bench/pictures/capture.sh bench/pictures/page.html bench/pictures/run.sh

BENCHMARKS += bench-pictures
bench-pictures: reins$(EXEEXT) bench/pictures/judge$(EXEEXT)
	@$(srcdir)/bench/pictures/run.sh $(abs_builddir) $(SCREENS)
