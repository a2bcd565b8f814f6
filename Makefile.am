AM_CPPFLAGS = -I$(srcdir)/src -I$(srcdir)/tests -D_XOPEN_SOURCE=700 -D_DARWIN_C_SOURCE \
	-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_72 -DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_72 \
	$(GLIB_CFLAGS) $(CMARK_CFLAGS) $(CAIRO_CFLAGS)
AM_CFLAGS = -std=c11 -pthread -Wall -Wextra -Wconversion -Wshadow

# Each layer uses only those after it.
bin_PROGRAMS = grokscope
noinst_LIBRARIES = libtui.a libapp.a libgrok.a
shared_libraries = libapp.a libgrok.a $(GLIB_LIBS) $(CMARK_LIBS) $(CAIRO_LIBS)
grokscope_LDADD = libtui.a $(shared_libraries) $(CURSES_LIBS)
libtui_a_CPPFLAGS = $(AM_CPPFLAGS) $(CURSES_CFLAGS) -D_XOPEN_SOURCE_EXTENDED

libgrok_a_SOURCES = \
	src/core/base.c src/core/base.h src/core/bits.h src/core/code.c src/core/code.h \
	src/core/cpu.c src/core/cpu.h src/core/descent.c src/core/descent.h src/core/distances.c \
	src/core/distances.h src/core/echelon.c src/core/echelon.h src/core/energy/classes.c \
	src/core/energy/classes.h src/core/energy/couplings.c src/core/energy/couplings.h \
	src/core/energy/list.c src/core/energy/neighbours.c src/core/energy/neighbours.h \
	src/core/energy/overlaps.c src/core/energy/pairs.c src/core/energy/poll.h \
	src/core/energy/powers.c src/core/energy/powers.h src/core/energy/reach.h \
	src/core/energy/span.c src/core/energy/table.c src/core/energy/tuples.c \
	src/core/energy/tuples.h src/core/energy/twins.c src/core/examples.c src/core/examples.h \
	src/core/finder.c src/core/finder.h src/core/girth.c src/core/hide.c src/core/hide.h \
	src/core/histogram.h src/core/histogram/by_scan.c src/core/histogram/by_transform.c \
	src/core/histogram/histogram.c src/core/histogram/methods.h src/core/isd/bias.c \
	src/core/isd/bias.h src/core/isd/cells.h src/core/isd/columns.c src/core/isd/columns.h \
	src/core/isd/harvest.c src/core/isd/harvest.h src/core/isd/isd.c src/core/isd/isd.h \
	src/core/isd/look.c src/core/isd/plan.c src/core/isd/plan.h src/core/isd/shuffle.c \
	src/core/isd/tableau.c src/core/isd/tableau.h src/core/isd/walks.c src/core/isd/walks.h \
	src/core/job.c src/core/job.h src/core/landscape.c src/core/landscape.h \
	src/core/latent/groups.c src/core/latent/groups.h src/core/latent/known.c \
	src/core/latent/known.h src/core/latent/latents.c src/core/latent/latents.h \
	src/core/latent/peel.c src/core/latent/peel.h src/core/latent/search.c \
	src/core/latent/search.h src/core/latent/seeker.c src/core/latent/shadow.c \
	src/core/latent/shadow.h src/core/learner.h src/core/learner/among.c \
	src/core/learner/around.c src/core/learner/dimension.c src/core/learner/gather.c \
	src/core/learner/gather.h src/core/learner/learner.c src/core/learner/listing.c \
	src/core/learner/state.h src/core/learner/strict.c src/core/learner/survey.c \
	src/core/learner/survey.h src/core/learner/threshold.c src/core/macwilliams.c \
	src/core/macwilliams.h src/core/majority.c src/core/majority.h \
	src/core/matching/bucket.h src/core/matching/collide.c src/core/matching/emit.c \
	src/core/matching/halves.c src/core/matching/halves.h src/core/matching/lineup.c \
	src/core/matching/lineup.h src/core/matching/matching.c src/core/matching/pass.c \
	src/core/matching/pass.h src/core/patterns.c src/core/patterns.h src/core/probes.c \
	src/core/probes.h src/core/problem.c src/core/problem.h src/core/product.c \
	src/core/product.h src/core/regular.c src/core/regular.h src/core/rng.c src/core/rng.h \
	src/core/scan/counting.h src/core/scan/fields.c src/core/scan/fields.h \
	src/core/scan/grid.c src/core/scan/grid.h src/core/scan/kernels.h \
	src/core/scan/kernels_avx2.c src/core/scan/kernels_avx512.c src/core/scan/kernels_body.h \
	src/core/scan/kernels_portable.c src/core/scan/scan.c src/core/scan/walk.c \
	src/core/scan/weighing.h src/core/score.c src/core/score.h src/core/selection.c \
	src/core/selection.h src/core/sets.c src/core/sets.h src/core/shared.c src/core/shared.h \
	src/core/span.c src/core/span.h src/core/stability.c src/core/stability.h \
	src/core/subsets.c src/core/subsets.h src/core/sums.c src/core/sums.h src/core/theory.c \
	src/core/theory.h src/core/truth.c src/core/truth.h src/core/verdict.c \
	src/core/verdict.h src/core/walsh.h src/core/witness.c src/core/witness.h

libapp_a_SOURCES = \
	src/app/command.c src/app/command.h src/app/commands/arguments.c \
	src/app/commands/arguments.h src/app/commands/charts.c src/app/commands/descent.c \
	src/app/commands/ensemble.c src/app/commands/graph.c src/app/commands/latent.c \
	src/app/commands/program.c src/app/commands/run.c src/app/commands/screen.c \
	src/app/commands/time.c src/app/decimal.c src/app/decimal.h src/app/lessons/lab.c \
	src/app/lessons/lab.h src/app/lessons/lesson.c src/app/lessons/lesson.h \
	src/app/lessons/rehearsal.c src/app/lessons/rehearsal.h src/app/lessons/values.c \
	src/app/lessons/values.h src/app/parse.c src/app/parse.h src/app/part.h \
	src/app/playback.c src/app/playback.h src/app/player.c src/app/player.h \
	src/app/run/csv.c src/app/run/csv.h src/app/run/discovery.c src/app/run/discovery.h \
	src/app/run/naming.c src/app/run/naming.h src/app/run/noise.c src/app/run/noise.h \
	src/app/run/oddities.c src/app/run/oddities.h src/app/run/probe.c src/app/run/probe.h \
	src/app/run/reasons.c src/app/run/reasons.h src/app/run/run.c src/app/run/run.h \
	src/app/run/source.c src/app/run/source.h src/app/run/structure.c \
	src/app/run/structure.h src/app/run/study.c src/app/run/study.h src/app/run/times.c \
	src/app/run/times.h src/app/run/training.c src/app/run/training.h src/app/run/trial.c \
	src/app/run/trial.h src/app/scenario.c src/app/scenario.h src/app/scene.c \
	src/app/scene.h src/app/scene_file.c src/app/scene_file.h src/app/settings.c \
	src/app/settings.h src/app/snapshot.c src/app/snapshot.h src/app/stages/around.c \
	src/app/stages/course.c src/app/stages/course.h src/app/stages/curve.c \
	src/app/stages/ensemble.c src/app/stages/facts.c src/app/stages/fall.c \
	src/app/stages/histogram.c src/app/stages/latent.c src/app/stages/pins.c \
	src/app/stages/stage.c src/app/stages/stage.h src/app/stages/workshop.c \
	src/app/stages/workshop.h src/app/table.c src/app/table.h src/app/views.c \
	src/app/views.h src/app/walk.c src/app/walk.h src/app/worker.c src/app/worker.h \
	src/io/alist.c src/io/bundle.h src/io/code_file.c src/io/code_file.h src/io/dense.c \
	src/io/heading.c src/io/heading.h src/io/market.c src/io/matrix.c src/io/matrix.h \
	src/io/number.c src/io/number.h src/io/output.c src/io/output.h src/io/path.c \
	src/io/path.h src/io/pattern_file.c src/io/pattern_file.h src/io/qc.c src/io/reader.c \
	src/io/reader.h src/io/record.c src/io/record.h src/io/rows.c src/io/rows.h \
	src/io/text.c src/io/text.h src/plot/axis.c src/plot/axis.h src/plot/bubbles.c \
	src/plot/bubbles.h src/plot/canvas.c src/plot/canvas.h src/plot/caption.c \
	src/plot/caption.h src/plot/captions/check.c src/plot/captions/descent.c \
	src/plot/captions/latent.c src/plot/captions/learning.c src/plot/cells.c \
	src/plot/cells.h src/plot/chart.c src/plot/chart.h src/plot/chart/axes.c \
	src/plot/chart/axes.h src/plot/chart/room.c src/plot/chart/room.h \
	src/plot/chart/series.c src/plot/chart/series.h src/plot/device.h src/plot/digits.c \
	src/plot/digits.h src/plot/explanation.c src/plot/explanation.h src/plot/export.c \
	src/plot/export.h src/plot/figure.c src/plot/figure.h src/plot/figures/descents.c \
	src/plot/figures/grokking.c src/plot/figures/latents.c src/plot/figures/noise.c \
	src/plot/figures/random.c src/plot/figures/scaling.c src/plot/figures/tanner.c \
	src/plot/figures/thresholds.c src/plot/gauges.c src/plot/gauges.h src/plot/geometry.c \
	src/plot/geometry.h src/plot/glyphs.c src/plot/glyphs.h src/plot/heading.c \
	src/plot/heading.h src/plot/lettering.c src/plot/listing.c src/plot/listing.h \
	src/plot/page.c src/plot/page.h src/plot/pages/descent.c src/plot/pages/ensemble.c \
	src/plot/pages/graph.c src/plot/pages/latent.c src/plot/pages/learning.c \
	src/plot/pages/overview.c src/plot/panel.c src/plot/panel.h src/plot/panels/accuracy.c \
	src/plot/panels/bound.c src/plot/panels/checks.c src/plot/panels/column.c \
	src/plot/panels/descent.c src/plot/panels/dimension.c src/plot/panels/energy.c \
	src/plot/panels/examples.c src/plot/panels/graph.c src/plot/panels/histogram.c \
	src/plot/panels/junk.c src/plot/panels/offer.c src/plot/panels/parity.c \
	src/plot/panels/path.c src/plot/panels/profile.c src/plot/panels/rounds.c \
	src/plot/panels/story.c src/plot/panels/tally.c src/plot/panels/why.c src/plot/patch.c \
	src/plot/patch.h src/plot/pen.c src/plot/pen.h src/plot/picture.c src/plot/picture.h \
	src/plot/screen.c src/plot/screen.h src/plot/sheet.c src/plot/sheet.h src/plot/sight.c \
	src/plot/sight.h src/plot/spelling.c src/plot/spelling.h src/plot/spins.c \
	src/plot/spins.h src/plot/story.c src/plot/story.h src/plot/tanner.c src/plot/tanner.h \
	src/plot/timeline.c src/plot/timeline.h

libtui_a_SOURCES = \
	src/tui/desk.c src/tui/desk.h src/tui/editor.c src/tui/editor.h src/tui/form.c \
	src/tui/help.c src/tui/key.c src/tui/key.h src/tui/lesson_list.c src/tui/lesson_pane.c \
	src/tui/lessons.h src/tui/overlay.c src/tui/overlay.h src/tui/prompt.c src/tui/prose.c \
	src/tui/prose.h src/tui/signals.c src/tui/signals.h src/tui/status.c src/tui/status.h \
	src/tui/terminal.c src/tui/terminal.h src/tui/theme.c src/tui/theme.h src/tui/tui.c \
	src/tui/tui.h src/tui/writer.c

grokscope_SOURCES = \
	src/cli/checks.c src/cli/cli.c src/cli/cli.h src/cli/code.c src/cli/descend.c \
	src/cli/figure.c src/cli/help.c src/cli/info.c src/cli/interrupt.c src/cli/interrupt.h \
	src/cli/latent.c src/cli/lesson.c src/cli/main.c src/cli/options.c src/cli/options.h \
	src/cli/progress.c src/cli/progress.h src/cli/sample.c src/cli/sweep.c src/cli/train.c \
	src/cli/visualize.c src/cli/visualize.h

# Codes and lessons are compiled in, and installed too for use as handouts.
codesdir = $(pkgdatadir)/codes
lessonsdir = $(pkgdatadir)/lessons

dist_codes_DATA = \
	data/codes/grid-16-9.txt data/codes/hamming-7-4.txt data/codes/hamming-8-4.txt \
	data/codes/hand-10-6.txt data/codes/irregular-12-6.txt data/codes/repetition-5.txt

dist_lessons_DATA = \
	data/lessons/checks.md data/lessons/grokking.md data/lessons/latent.md \
	data/lessons/lecture.md data/lessons/memories.md data/lessons/noise.md \
	data/lessons/pairs.md data/lessons/threshold.md data/lessons/tour.md

nodist_libapp_a_SOURCES = bundled.c
CLEANFILES = bundled.c
bundled.c: data/embed.sh $(dist_codes_DATA) $(dist_lessons_DATA) Makefile
	$(AM_V_GEN)$(SHELL) $(srcdir)/data/embed.sh $(srcdir) $(dist_codes_DATA) \
		$(dist_lessons_DATA) >$@.tmp && mv $@.tmp $@

completiondir = $(datadir)/bash-completion/completions
completion_DATA = completion/grokscope
CLEANFILES += completion/grokscope
completion/grokscope: data/grokscope.bash
	$(AM_V_GEN)$(MKDIR_P) completion && cp $(srcdir)/data/grokscope.bash $@

dist_man_MANS = \
	man/grokscope-formats.5 man/grokscope.1

dist_doc_DATA = \
	NEWS README.md docs/architecture.md docs/installing.md docs/overview.png docs/paper.md \
	docs/performance.md docs/teaching.md

# Tests. Every program under tests/ is built from the one source file of its name.
LDADD = libreference.a $(shared_libraries) -lm4ri

libreference_a_SOURCES = \
	tests/bench/harness.c tests/bench/harness.h tests/reference/data.c \
	tests/reference/reference.c tests/reference/reference.h tests/reference/threshold.c \
	tests/reference/threshold.h tests/reference/trained.c tests/reference/trained.h

unit_tests = \
	tests/unit/cells tests/unit/chart tests/unit/claims tests/unit/code_file \
	tests/unit/curve tests/unit/descent tests/unit/files tests/unit/histogram tests/unit/isd \
	tests/unit/landscape tests/unit/latent tests/unit/learner tests/unit/manual \
	tests/unit/pattern_file tests/unit/player tests/unit/regular tests/unit/scan \
	tests/unit/scene_file tests/unit/score tests/unit/screen tests/unit/span \
	tests/unit/theory tests/unit/threshold_energy tests/unit/truth

script_tests = \
	tests/cli/cases.sh tests/cli/failures.sh tests/cli/files.sh tests/cli/latent.sh \
	tests/cli/lessons.sh tests/cli/manual.sh tests/cli/published.sh tests/cli/runs.sh \
	tests/cli/search.sh tests/cli/seeds.sh tests/cli/sweep.sh tests/cli/teaching.sh \
	tests/cli/usage.sh tests/terminal/latent.sh tests/terminal/lessons.sh \
	tests/terminal/overlays.sh tests/terminal/signals.sh tests/terminal/storm.sh \
	tests/terminal/terminals.sh tests/terminal/views.sh tests/terminal/writing.sh

test_files = \
	tests/bench/popcount.h tests/cases tests/files tests/fuzz tests/latent tests/tap.sh \
	tests/tmux.sh

if HAVE_M4RI
check_LIBRARIES = libreference.a
check_PROGRAMS = $(unit_tests)
endif
TESTS = $(check_PROGRAMS) $(script_tests)
TEST_EXTENSIONS = .sh
AM_TESTS_ENVIRONMENT = export GROKSCOPE='$(abs_builddir)/grokscope' \
	G_TEST_SRCDIR='$(abs_srcdir)/tests';
LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/build-aux/tap-driver.sh
SH_LOG_DRIVER = $(LOG_DRIVER)
SH_LOG_COMPILER = bash

benchmarks = \
	tests/bench/commands tests/bench/curve tests/bench/descent tests/bench/files \
	tests/bench/keys tests/bench/latent tests/bench/scan tests/bench/search \
	tests/bench/threshold

EXTRA_PROGRAMS = $(benchmarks)
CLEANFILES += $(benchmarks)
benchmarks: grokscope $(benchmarks)
bench: benchmarks
	@for each in $(benchmarks); do \
		echo "== $${each##*/}"; GROKSCOPE='$(abs_builddir)/grokscope' ./$$each || exit; \
	done

# One libFuzzer program a parser, as fuzz/NAME. The libraries are compiled again for coverage.
fuzzers:
	$(AM_V_at)$(MKDIR_P) fuzz && cd fuzz && $(abs_top_srcdir)/configure -q CC=clang \
		CFLAGS='-O1 -g $(fuzz_checks) -fsanitize=fuzzer-no-link'
	$(AM_V_at)$(MAKE) -C fuzz libapp.a libgrok.a
	$(AM_V_at)for source in $(srcdir)/tests/fuzz/*.c; do \
		clang $(AM_CPPFLAGS) $(AM_CFLAGS) -O1 -g $(fuzz_checks) -fsanitize=fuzzer $$source \
			fuzz/libapp.a fuzz/libgrok.a $(GLIB_LIBS) $(CMARK_LIBS) $(CAIRO_LIBS) $(LIBS) \
			-o fuzz/$$(basename $$source .c) || exit; \
	done
fuzz_checks = -fsanitize=address,undefined -fno-sanitize-recover=all

clean-local:
	rm -rf fuzz

.PHONY: bench benchmarks fuzzers
EXTRA_DIST = bootstrap data/embed.sh data/grokscope.bash $(script_tests) $(test_files)
