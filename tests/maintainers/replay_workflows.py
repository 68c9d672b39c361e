"""Records replays as a student does, and steps through them in Chromium. A maintainers' check."""

import re
import shutil
import unittest
from functools import cache

from tests.maintainers import replay_programs
from tests.maintainers.clone import CLONE, WORK, InAFreshWorkFolder, edit, make, number, sh, start
from tests.maintainers.course import ROOT, STEPS, copy_step, step_named
from tests.maintainers.replay_page import UNFOLD, step_through

CLEAN_END = "The program has ended: main returned 0. No frame is left."
OTHER_COMPILERS = {
    "clang": "clang++-19",
    "newest_gcc": ROOT / "build/tools-peers/bin/g++",
    "newest_clang": ROOT / "build/tools-newest/bin/clang++",
}
LAST_STATES = ["finishing", "finished", "being destroyed"]


def page_of(name, build="build"):
    return CLONE / build / f"replay-{number(name)}.html"


def record(name):
    make(f"replay-{number(name)}")
    return page_of(name)


def replay(name, first=""):
    return step_through(record(name), first=first)


@cache
def original(name):
    """The page of the course's own step, which is recorded once."""
    assert not (WORK / step_named(name)).exists()
    return record(name).rename(CLONE / "build" / f"{name}.html")


def turns_of(page):
    """The index of each turn's first event, and the frame that is seen to run after it."""
    starts = [index for moment, index in page.moments.items() if moment.startswith("turn-")]
    running = {
        index: frame
        for index, view in enumerate(page.views)
        for frame, state in view.frames.items()
        if state == "running"
    }
    return {start: running[min(at for at in running if at > start)] for start in starts}


def broken_promises(page):
    """Compares what the loop's panel says at each event with what happens after it."""
    turns = turns_of(page)
    for index, view in enumerate(page.views):
        later = {start: frame for start, frame in turns.items() if start > index}
        if view.next and later[min(later)] not in view.chain_of(view.next):
            yield f"event {index + 1}: {view.next} is shown as next"
        for sleeper, note in view.asleep.items():
            woken = next(at for at, frame in later.items() if is_under(page, at, frame, sleeper))
            if not note.startswith(f"until {page.views[woken].seconds:g} s"):
                yield f"event {index + 1}: {sleeper} is shown as asleep {note}"
        if index + 1 in turns and not view.next:
            yield f"event {index + 1}: no task is shown as next"


def is_under(page, index, frame, outer):
    return frame in page.views[index].chain_of(outer)


def first_words(states):
    return [re.sub(" at .*| before its body", "", state) for state in states]


class ControlFlow(InAFreshWorkFolder):
    def test_a_turn_goes_from_the_co_await_round_the_loop_and_back_to_run(self):
        page = step_through(original("ticking_coroutine"))
        lines = [view.line for view in page.views if view.stack[:1] in (["run"], ["do_ticking #1"])]
        words = [re.match(r"\S+", line)[0] for line in lines]
        turn = ["for", "std::cout", "std::cout", "co_await", "while", "co_await"]
        self.assertEqual(["while", "inline", *turn * 5, "for", "while", "}"], words)

        sleep = "suspended at bomb.hpp:12, awaits std::suspend_always"
        self.assertEqual(
            ["being created", "suspended before its body", *["running", sleep] * 5, "running"]
            + LAST_STATES,
            page.states_of("do_ticking #1"),
        )
        in_the_loop = [view.values for view in page.views if view.line.startswith("while")]
        self.assertEqual(
            [["amount_of_ticks = 5", f"tick = {tick}"] for tick in range(5)], in_the_loop[1:-1]
        )
        changes = [change for view in page.views for change in view.changed]
        self.assertEqual(["tick = 0", "tick = 0 1", "tick = 1 2"], changes[1:4])
        self.assertTrue(all(view.stack.count("do_ticking #1") < 2 for view in page.views))
        self.assertEqual(CLEAN_END, page.ending)

        self.assertIn("std::cout", page.at("print-5").line)

        linked = step_through(original("ticking_coroutine"), "#do_ticking.await_suspend-3")
        self.assertEqual(
            (page.saying("await_suspend gets")[2], ""), (linked.views[0], linked.warning)
        )
        stale = step_through(original("ticking_coroutine"), "#print-7")
        self.assertIn("no moment #print-7", stale.warning)

    def test_the_calls_come_in_the_order_of_the_protocol(self):
        page = step_through(original("nested_bomb"))
        awaiting = ["await_ready", "await_suspend"]
        resuming = ["resume", "await_resume"]
        creation = ["get_return_object", "initial_suspend", *awaiting]
        suspension = ["await_transform", *awaiting]
        ending = ["return_void", "final_suspend", *awaiting]
        child = (resuming + suspension) * 5 + resuming + ending
        self.assertEqual(
            [*creation, *resuming, *creation, *suspension, *child, *resuming, "destroy"]
            + [*ending, "destroy", "end"],
            [m.split("-")[0] for m in page.moments if not re.match(r"turn|wait|print|.*\.", m)],
        )
        self.assertEqual(["asked to sleep until 3 s"], page.at("wait-3").standing)
        self.assertEqual(6, len(turns_of(page)))
        called = page.saying("do_ticking #2 was called")[0]
        self.assertEqual(["do_ticking #2", "bang_the_bomb #1"], called.stack[1:3])
        self.assertIn("suspended at bomb.hpp:18, awaits #2", page.states_of("bang_the_bomb #1"))

    def test_symmetric_transfer_is_a_hand_over_with_every_compiler(self):
        name = "symmetric_transfer"
        pages = [step_through(original(name))]
        for build, compiler in OTHER_COMPILERS.items():
            options = f"'-DCMAKE_CXX_COMPILER={compiler}' -DCMAKE_BUILD_TYPE=Release"
            sh(f"cmake -B {build} -GNinja {options}")
            sh(f"cmake --build {build} -t replay-{number(name)}")
            pages.append(step_through(page_of(name, build)))
        for page in pages:
            handovers = page.saying("hands over to")
            pairs = [re.findall(r"(\w+) #", view.caption) for view in handovers]
            self.assertEqual(3, pairs.count(["bang_the_bomb", "do_ticking"]))
            self.assertEqual(3, pairs.count(["do_ticking", "bang_the_bomb"]))
            self.assertEqual({"handle.resume"}, {view.stack[1] for view in handovers})
            for sound in ('9, "click"', '5, "chick"', '3, "tick"'):
                self.assertEqual(2, sum(sound in lane for lane in page.lanes))
            self.assertEqual(CLEAN_END, page.ending)
            self.assertEqual(list(pages[0].moments), list(page.moments))
            self.assertTrue(all(call for view in page.views for call in view.stack))
            for frame in {frame for view in pages[0].views for frame in view.frames}:
                self.assertEqual(pages[0].states_of(frame), page.states_of(frame))
            self.assertEqual(pages[0].at("wait-2").asleep, page.at("wait-2").asleep)

    def test_a_cancelled_chain_is_destroyed_innermost_first_and_says_why(self):
        page = step_through(original("cancellation"))
        lost = [
            re.match(r"(\w+) #\d+ was destroyed before its end, by (.*)", row) for row in page.lost
        ]
        self.assertEqual(["do_ticking", "bang_the_bomb"] * 2, [row[1] for row in lost])
        self.assertEqual(["bomb.cancel() in async_main #1"] * 2, [row[2] for row in lost[:2]])
        self.assertIn("timeout", lost[2][2])
        self.assertEqual("#cut_short-1", page.jumped_to)
        self.assertRegex(page.at("cut_short-1").caption, "^do_ticking .* by bomb.cancel")
        self.assertRegex(page.at("cut_short-2").caption, "^bang_the_bomb .* by bomb.cancel")
        self.assertEqual(["cancelled"] * 2, page.at("print-4").standing)
        self.assertEqual(CLEAN_END, page.ending)

        unwinding = [page.views.index(view) for view in page.saying("An exception is on its way")]
        self.assertLess(max(unwinding), page.moments["print-7"])  # That one is in the catch.


class TheLoop(InAFreshWorkFolder):
    def check_promises(self, path):
        page = step_through(path, first=UNFOLD)
        self.assertEqual([], list(broken_promises(page)))
        self.assertTrue(any(view.asleep for view in page.views))
        return page

    def test_the_time_left_counts_down_in_part_one(self):
        page = self.check_promises(original("multi_bomb_loop"))
        notes = [view.asleep.get("bang_the_bomb #1") for view in page.views if view.seconds == 2]
        self.assertEqual(
            ["until 2 s, timeout = 1s, next", "until 2 s, timeout = 0s, next"]
            + ["until 3 s, timeout = 1s"],
            list(dict.fromkeys(filter(None, notes))),
        )
        self.assertEqual(["bang_the_bomb #2", "bang_the_bomb #3"], list(page.at("turn-4").ready))

    def test_a_click_on_a_call_shows_its_variables(self):
        click = "[...byId('stack').children].at(-2).click();"
        view = step_through(original("multi_bomb_loop"), "#turn-5", click).views[0]
        self.assertIn("sleeping = {Sleeper{timeout: 1s, task: Task{#1}}}", view.call_values)

    def test_a_parent_is_ready_when_its_finishing_child_has_woken_it(self):
        page = self.check_promises(original("ready_queue"))
        self.assertFalse(any("cancelled" in view.standing for view in page.views))

    def test_a_task_waits_on_a_future(self):
        view = self.check_promises(original("spawn")).at("wait-1")
        self.assertEqual(["on Future slow"], list(view.waiting.values()))
        self.assertEqual(["until 2 s", "until 3 s"], list(view.asleep.values()))

    def test_a_sender_waits_on_its_channel_and_is_then_ready(self):
        self.check_promises(original("channels"))
        page = step_through(original("channels"))
        tasks = {frame.split()[0] for frame in page.at("wait-1").frames}
        self.assertEqual({"async_main", "make_bombs", "defuse_bombs"}, tasks)
        notes = [
            note
            for view in page.views
            for frame, note in (view.ready | view.waiting).items()
            if frame.startswith("make_bombs")
        ]
        self.assertEqual(["on Channel belt", "next"], list(dict.fromkeys(notes))[:2])

    def test_a_rewrite_with_other_containers(self):
        step = step_named("ready_queue")
        copy_step(step, WORK / step, [ROOT / "tests" / step / "rewrites/heap_and_one_queue.patch"])
        self.check_promises(record(step))

    def test_a_rewrite_whose_private_names_mislead(self):
        swaps = {"next_": "previous_", "ready_": "this_pass_", "sleepers_": "queue_"}
        swaps |= {new: old for old, new in swaps.items()}
        for header in start("events").glob("*.hpp"):
            text = re.sub(r"\w+", lambda word: swaps.get(word[0], word[0]), header.read_text())
            header.write_text(text)
        self.check_promises(record("events"))

    def test_a_loop_that_serves_the_wrong_end_is_seen_to(self):
        loop = start("ready_queue") / "event_loop.hpp"
        edit(loop, ".front()", ".back()")
        edit(loop, ".pop_front()", ".pop_back()")
        page = replay("ready_queue", UNFOLD)
        self.assertIn("is shown as next", next(broken_promises(page)))
        self.assertIn("That is out of order", page.at("turn-1").caption)


class OddPrograms(InAFreshWorkFolder):
    def test_what_no_step_does(self):
        folder = start("nested_bomb")
        (folder / "main.cpp").write_text(replay_programs.ODDITIES, newline="\r\n")
        (folder / "more").mkdir()
        (folder / "more/eager.h").write_text(replay_programs.EAGER)
        (folder / ".#main.cpp").symlink_to("nobody@nowhere.1234")
        page = replay("nested_bomb")

        with self.subTest("a coroutine that awaits a call of itself"):
            deepest = page.saying("countdown #3 is running")[0]
            self.assertEqual(["left = 2", "left = 1", "left = 0"], deepest.values)
            self.assertTrue(deepest.frames["countdown #2"].endswith("awaits #3"))
        with self.subTest("a lambda whose await_suspend gives false, and whose end frees it"):
            self.assertEqual(
                [
                    "being created",
                    "running",
                    "suspended",
                    "running",
                    "finishing",
                    "being destroyed",
                ],
                first_words(page.states_of("lambda #4")),
            )
            self.assertEqual(1, len(page.saying("so lambda #4 is resumed at once")))
            self.assertNotIn("lambda #4", page.saying("frame of lambda #4 is destroyed")[0].frames)
            self.assertIn("return false", page.saying("or false to be resumed")[0].line)
        with self.subTest("an await_suspend that throws"):
            caught = next(view for view in page.views if "std::cerr" in view.line)
            self.assertEqual({"refused #5": "running"}, caught.frames)
        with self.subTest("output"):
            self.assertEqual(["2s</script><b>0", "2s1", "2s2"], page.output[:3])
            self.assertIn("waits in a buffer", page.output[3])
            self.assertEqual(["2s stderrrefused", "2sno newline"], page.output[4:])
        with self.subTest("a leak"):
            self.assertIn("Never destroyed, and so leaked: forgotten #6.", page.ending)
            self.assertEqual(
                {"forgotten #6": "suspended, and never destroyed"}, page.views[-1].frames
            )

    def test_a_program_of_ones_own(self):
        shutil.copytree(ROOT / "steps" / step_named("results"), WORK / "my toy")
        (WORK / "my toy/main.cpp").write_text(replay_programs.OWN_PROGRAM)
        sh("cmake -B build")
        make("replay-my_toy")
        opening = "document.querySelector('#frames .more').click(); goTo(0);"
        page = step_through(CLONE / "build/replay-my_toy.html", "#print-1", opening)

        with self.subTest("a for on one line"):
            self.assertIn("beat = 1", page.at("wait-2").values)
        with self.subTest("a blocking sleep"):
            self.assertIn("count #1 blocks the thread from 2 s to 2.2 s", page.at("wait-3").caption)
            self.assertIn("sleep_for", page.at("wait-3").line)
            self.assertEqual(["2.2s71"], page.output)
        with self.subTest("a long value that is opened, and an iterator that is not"):
            words, word = page.at("print-1").values
            self.assertEqual(f'words = {{"{"a" * 70}z"}}less', words)
            self.assertRegex(word, '^word → "a+…$')

    def test_each_ending_says_what_happened(self):
        (start("nested_bomb") / "main.cpp").write_text(replay_programs.ENDINGS)
        target = f"replay-{number('nested_bomb')}"
        for ending, words in {
            "throw": 'nothing caught a std::runtime_error: "wet fuse"',
            "exit": "child has made the program exit here, with status 3.",
            "sleep": "goes to sleep here for ever",
            "crash": "it used memory that is not its own (SIGSEGV)",
            "spin": "at its limit of 10,000 turns",
            "recurse": "at its limit of 60 frames",
        }.items():
            with self.subTest(ending):
                self.assertIn(words, sh(f"ENDING={ending} cmake --build build -t {target}"))
        step = step_named("nested_bomb")
        program = f"build/docs/replay/{step}_replayed work/{step} build/blocked.html --seconds=3"
        self.assertIn(
            "still going after 3 s", sh(f"ENDING=block python3 -m docs.replay.make_page {program}")
        )

    def test_code_that_run_refuses_has_no_replay(self):
        edit(
            start("nested_bomb") / "bomb.hpp", "co_await do_ticking();", "do_ticking(); co_return;"
        )
        page_of("nested_bomb").write_text("The old page.")
        self.assertIn("nodiscard", make(f"replay-{number('nested_bomb')}", succeeds=False))
        self.assertFalse(page_of("nested_bomb").exists())


class BreakIt(InAFreshWorkFolder):
    """Each patch under that heading in Part I has a method here, of its own name."""

    def test_every_patch_of_part_one(self):
        for step in STEPS[: STEPS.index(step_named("multi_bomb_loop")) + 1]:
            lesson = (ROOT / f"docs/lessons/{step}.md").read_text()
            section = lesson.split("\n## Break it\n")[1].split("\n## ")[0]
            for patch in re.findall(r"<!-- patch (\S+) -->", section):
                with self.subTest(patch):
                    copy_step(step, WORK / step, [ROOT / "tests" / step / f"{patch}.patch"])
                    getattr(self, patch.split("/")[1])(step)

    def reference_parameter(self, step):
        page = replay(step)
        self.assertEqual(['name → "A"', "steps = 3"], page.saying("task #1 was called")[0].values)
        self.assertTrue(page.saying("task #1 is running")[0].values[0].startswith("name →"))
        self.assertEqual(LAST_STATES, page.states_of("task #1")[-3:])
        self.assertEqual(CLEAN_END, page.ending)

    def no_keyword(self, step):
        self.assertIn("return-type", make(f"replay-{number(step)}", succeeds=False))
        self.assertFalse(page_of(step).exists())

    def resumes_when_done(self, step):
        page = replay(step)
        self.assertIn("Task::resume resumes do_ticking #1, which has already finished", page.ending)
        self.assertEqual({"do_ticking #1": "finished"}, page.views[-1].frames)
        self.assertEqual(6, len(page.saying("which will run on top of it")))
        self.assertEqual(["0stick"] * 5, page.output)

    def clock_in_coroutine(self, step):
        page = replay(step)
        blocking = [view.frames for view in page.saying("do_ticking #1 blocks the thread")]
        self.assertEqual([{"do_ticking #1": "running"}] * 5, blocking)
        self.assertEqual(CLEAN_END, page.ending)

    def resumes_outermost(self, step):
        page = replay(step)
        self.assertEqual(["0stick", "1sBOOM!"], page.output)
        self.assertEqual(
            ["do_ticking #2 was destroyed before its end, by bang_the_bomb #1"], page.lost
        )
        self.assertEqual(CLEAN_END, page.ending)

    def parent_never_woken(self, step):
        page = replay(step)
        self.assertEqual(
            ["suspended at bomb.hpp:18, awaits #2", "being destroyed before its end"],
            page.states_of("bang_the_bomb #1")[-2:],
        )
        self.assertEqual(LAST_STATES, page.states_of("do_ticking #2")[-3:])
        self.assertEqual(["bang_the_bomb #1 was destroyed before its end, by main"], page.lost)
        self.assertEqual(CLEAN_END, page.ending)

    def slow_work(self, step):
        page = replay(step)
        (blocking,) = page.saying("blocks the thread")
        self.assertEqual(
            ["running", "suspended", "suspended"], sorted(first_words(blocking.frames.values()))
        )
        self.assertEqual(["0stick", "1.7stick"], page.output[:2])
        self.assertEqual(CLEAN_END, page.ending)

    def awaited_in_turn(self, step):
        page = replay(step)
        frames = page.saying("do_ticking #5 is running")[-1].frames
        self.assertEqual(2, list(frames.values()).count("suspended before its body"))
        self.assertEqual("17sBOOM!", page.output[-1])
        self.assertEqual(CLEAN_END, page.ending)


if __name__ == "__main__":
    unittest.main(verbosity=2)
