from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("journal", "0009_absent"),
    ]

    operations = [
        migrations.AddField(
            model_name="journalpage",
            name="seeming_giver",
            field=models.CharField(blank=True, max_length=12),
        ),
        migrations.AddIndex(
            model_name="journalpage",
            index=models.Index(fields=["campaign", "seeming_giver"], name="page_by_seeming_giver"),
        ),
    ]
