"""The yardstick: an empty signed-in view on a new Django project's settings, served as ASGI."""

import sys
from pathlib import Path

import django
import uvicorn
from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.core.asgi import get_asgi_application
from django.core.management import call_command
from django.http import HttpRequest, HttpResponse
from django.urls import path


def sign_in(request: HttpRequest) -> HttpResponse:
    from django.contrib.auth import get_user_model, login

    login(request, get_user_model().objects.create(username="baseline"))
    return HttpResponse()


def empty(request: HttpRequest) -> HttpResponse:
    return HttpResponse()


urlpatterns = [path("sign-in/", sign_in), path("", login_required(empty))]

if __name__ == "__main__":
    settings.configure(
        SECRET_KEY="a throwaway site on the loopback address",
        ALLOWED_HOSTS=["127.0.0.1"],
        ROOT_URLCONF=__name__,
        DATABASES={
            "default": {
                "ENGINE": "django.db.backends.sqlite3",
                "NAME": Path(sys.argv[1]) / "baseline.sqlite3",
            }
        },
        INSTALLED_APPS=[f"django.contrib.{app}" for app in ("auth", "contenttypes", "sessions", "messages")],
        MIDDLEWARE=[
            "django.middleware.security.SecurityMiddleware",
            "django.contrib.sessions.middleware.SessionMiddleware",
            "django.middleware.common.CommonMiddleware",
            "django.middleware.csrf.CsrfViewMiddleware",
            "django.contrib.auth.middleware.AuthenticationMiddleware",
            "django.contrib.messages.middleware.MessageMiddleware",
            "django.middleware.clickjacking.XFrameOptionsMiddleware",
        ],
    )
    django.setup()
    call_command("migrate", verbosity=0)
    uvicorn.run(get_asgi_application(), port=int(sys.argv[2]), lifespan="off", log_level="warning")
