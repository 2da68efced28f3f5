import random
import unittest

from my_bot import choose


class ChooseTest(unittest.TestCase):
    def test_plays_a_legal_action(self):
        legal = [{"column": 2}, {"column": 5}]
        self.assertIn(choose({}, legal, random.Random(1)), legal)


if __name__ == "__main__":
    unittest.main()
