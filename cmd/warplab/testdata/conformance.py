"""jupyter_kernel_test's suite, with a sample for each feature, and what it leaves out."""

import unittest

import jupyter_kernel_test


class Protocol(jupyter_kernel_test.KernelTests):
    kernel_name = "warplab"
    language_name = "python"
    file_extension = ".py"
    code_hello_world = "print('hello, world')"
    code_stderr = "import sys\nprint('oops', file=sys.stderr)"
    code_generate_error = "raise ValueError('no')"
    code_page_something = "GPU?"
    code_inspect_sample = "GPU"
    completion_samples = [{"text": "load_pt", "matches": ["load_ptx"]}]
    complete_code_samples = ["1", "print('hello')", "def f(x):\n    return x\n\n"]
    incomplete_code_samples = ["print('''hello", "def f(x):\n    x * 2", "[1,"]
    invalid_code_samples = ["import = 7q"]
    code_execute_result = [{"code": "1+2+3", "result": "6"}, {"code": "[n*n for n in range(1, 4)]", "result": "[1, 4, 9]"}]
    code_display_data = [{"code": "display(GPU('h100'))", "mime": "text/html"}]
    code_history_pattern = "1?2*"
    supported_history_operations = ("tail", "range", "search")
    test_clear_output = None  # the language has no way to clear a cell's output

    def test_interrupt(self):
        self.flush_channels()
        self.kc.execute("kept = 1\nprint('go')\nwhile True: pass")
        while self.kc.get_iopub_msg(timeout=30)["msg_type"] != "stream":
            pass
        self.km.interrupt_kernel()
        self.assertEqual(self.get_non_kernel_info_reply(timeout=30)["content"]["ename"], "KeyboardInterrupt")
        self.flush_channels()
        self.assertEqual(self.execute_helper("kept")[0]["content"]["status"], "ok")

    def test_restart(self):
        self.flush_channels()
        self.execute_helper("lost = 1")
        self.km.restart_kernel()
        self.kc.wait_for_ready(timeout=30)
        self.flush_channels()
        self.assertEqual(self.execute_helper("lost")[0]["content"]["ename"], "NameError")


class Welcome(jupyter_kernel_test.IopubWelcomeTests):
    kernel_name = "warplab"
    support_iopub_welcome = True


class UnixSockets(unittest.TestCase):
    def test_ipc(self):
        from jupyter_client import KernelManager

        manager = KernelManager(kernel_name="warplab", transport="ipc")
        manager.start_kernel()
        self.addCleanup(manager.shutdown_kernel)
        client = manager.client()
        client.start_channels()
        self.addCleanup(client.stop_channels)
        client.wait_for_ready(timeout=30)
        self.assertEqual(client.execute("1", reply=True, timeout=30)["content"]["status"], "ok")


if __name__ == "__main__":
    unittest.main(verbosity=2)
