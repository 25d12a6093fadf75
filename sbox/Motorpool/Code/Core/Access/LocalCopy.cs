namespace Motorpool;

/// <summary>
/// What the game decides by: the fleet as Motorpool told it, with the outbox's later changes laid over it.
/// </summary>
internal sealed class LocalCopy
{
    static readonly TimeSpan SkewWorthSaving = TimeSpan.FromSeconds(2);

    readonly Outbox _outbox;
    readonly FleetCache _cache;
    Snapshot? _snapshot;
    DateTimeOffset? _confirmedAt;

    public LocalCopy(IPlatform platform, Outbox outbox)
    {
        _outbox = outbox;
        _cache = new(platform);
        _snapshot = _cache.Load();
        _confirmedAt = _snapshot?.Page.Now;
        outbox.NumberAfter(Includes);

        // A clock that was set back while the game was off must not revive keys.
        var now = DateTimeOffset.UtcNow + (_snapshot?.Skew ?? TimeSpan.Zero);
        Clock = new(_confirmedAt > now ? _confirmedAt.Value : now);
        Rebuild();
    }

    public Fleet Fleet { get; private set; } = Fleet.Unknown;
    public Clock Clock { get; }
    public Fleet Confirmed => _snapshot?.Fleet ?? Fleet.Unknown;
    public string? Cursor => _snapshot?.Page.Cursor;
    public int? Season => _snapshot?.Page.Season;

    long Includes => _snapshot?.Includes ?? 0;

    public void Apply(Change change, DateTimeOffset now) => Fleet = change.ApplyTo(Fleet, now);

    public void Confirm(Fleet fleet, FeedPage page)
    {
        _confirmedAt = page.Now;
        var isChanged = fleet != Confirmed || _outbox.SettledThrough != Includes;
        if (!isChanged && (Clock.Skew - _snapshot?.Skew)?.Duration() < SkewWorthSaving) return;

        _snapshot = new(fleet, page, _outbox.SettledThrough, Clock.Skew);
        _cache.Save(_snapshot);
        if (isChanged) Rebuild();
    }

    public void Rebuild()
    {
        var now = Clock.Now;
        Fleet = _outbox.StandingAfter(Includes).Aggregate(Confirmed, (fleet, change) =>
            change.Objection(fleet) is null ? change.ApplyTo(fleet, now) : fleet);
    }

    public void Tick() => _cache.Tick();

    public void Close() => _cache.Close();

    public override string ToString()
    {
        if (_confirmedAt is not { } at) return "Local copy: none yet";
        var age = (Clock.Now - at).TotalSeconds;
        return $"Local copy: {Fleet.Vehicles.Count} vehicles of season {Season}, {age:0} s old, {_cache}\n"
            + $"Motorpool's clock: {Clock.Skew.TotalSeconds:+0;-0;0} s from this machine's";
    }
}
