"""Spares the tests a flaw of CPython before 3.13, which costs them a quarter of their time.

It keeps calls in blocks of 16 KB, and asks the operating system for a new one whenever a call crosses a block's end.
Under pytest, Django's queries and templates do that a thousand times in a request. A frame too large for a block gets
a larger block, and the calls below it share what is left of that.
"""

import sys

import pytest


def with_room(function, *args, **kwargs):
    return function(*args, **kwargs)


with_room.__code__ = with_room.__code__.replace(co_stacksize=2**16)


@pytest.hookimpl(tryfirst=True)
def pytest_runtestloop(session):
    wrappers = [each.plugin for each in session.config.hook.pytest_runtestloop.get_hookimpls() if each.wrapper]
    entered = [*wrappers, sys.modules[__name__]]
    usual_loop = session.config.pluginmanager.subset_hook_caller("pytest_runtestloop", entered)
    return with_room(usual_loop, session=session)
