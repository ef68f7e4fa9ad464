import pytest
from werkzeug.test import Client

from roarbit.clinic.app import create_app
from roarbit.clinic.guard import guarded


@pytest.mark.parametrize(
    ("path", "headers", "allowed"),
    [
        ("/secret/children", {"Host": "127.0.0.1:8123", "Origin": "http://127.0.0.1:8123"}, True),
        ("/children", {"Host": "127.0.0.1:8123"}, False),
        ("/guess/children", {"Host": "127.0.0.1:8123"}, False),
        ("/secret/children", {"Host": "example.test:8123"}, False),
        ("/secret/children", {"Host": "127.0.0.1:8123", "Origin": "http://127.0.0.1:9999"}, False),
        ("/secret/children", {"Host": "127.0.0.1:8123", "Origin": "null"}, False),
    ],
)
def test_only_the_secret_address_from_its_own_pages_changes_anything(records, path, headers, allowed):
    client = Client(guarded(create_app(stop=lambda: None), "secret", 8123))
    response = client.post(path, headers=headers, data={"name": "Mia"})
    assert response.status_code == (303 if allowed else 403)
    assert len(records.children.all()) == allowed
