"""`GET /api/mcp/resources`: what can be referenced, without any contents."""

from collections import Counter

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_GET

from resources.registry import SCHEMES, list_resources


@login_not_required
@require_GET
def resource_list(request: HttpRequest) -> JsonResponse:
    resources = list_resources(request.user if request.user.is_authenticated else None)
    counts = Counter(resource.type for resource in resources)
    entries = [
        {
            "name": resource.uri,
            "displayName": resource.title,
            "type": resource.type,
            "icon": resource.icon,
            "metadata": {
                **resource.metadata,
                "roomId": resource.room_id,
                "preview": resource.preview,
                "createdAt": resource.created_at,
                "updatedAt": resource.updated_at,
            },
        }
        for resource in resources
    ]
    by_type = {f"{scheme.type}s": counts[scheme.type] for scheme in SCHEMES.values()}
    return JsonResponse({"resources": entries, "counts": by_type})
