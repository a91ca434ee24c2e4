"""The Python that the web edition runs under Pyodide. It imports only numpy and course_utils."""
