from django.urls import include, path

from play.views import actions, panels, permalink

in_a_campaign = [
    path("chat/", actions.say, name="say"),
    path("requests/", actions.ask, name="ask"),
    path("requests/panel/", panels.ask_panel, name="ask_panel"),
    path("requests/answer/", actions.answer, name="answer"),
    path("rolls/again/", actions.reroll, name="reroll"),
    path("rolls/reveal/", actions.reveal, name="reveal"),
]

app_name = "play"
urlpatterns = [
    path("rolls/<id:roll_id>/", permalink.permalink, name="permalink"),
    path("characters/<id:character_id>/rolls/", actions.roll, name="roll"),
    path("characters/<id:character_id>/rolls/panel/", panels.roll_panel, name="roll_panel"),
    path("campaigns/<id:campaign_id>/", include(in_a_campaign)),
]
